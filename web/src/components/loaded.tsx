import { Skeleton, Stack } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { ErrorState } from './error-state.tsx';
import { useSharedWords } from './words.ts';

interface Props<Data> {
  query: UseQueryResult<Data, Error>;
  children(data: Data): ReactNode;
}

/** What was loaded once stays when a later read fails, and with it all that was typed there. */
export function Loaded<Data>({ query, children }: Props<Data>) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading />;
}

function Loading() {
  return (
    <Stack role="status" aria-busy aria-label={useSharedWords().loading} gap="sm" py="xs">
      <Skeleton height={14} width="40%" />
      <Skeleton height={14} width="85%" />
      <Skeleton height={14} width="65%" />
    </Stack>
  );
}
