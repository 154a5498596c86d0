import { useDebouncedValue, useSessionStorage, useWindowEvent } from '@mantine/hooks';
import { keepPreviousData } from '@tanstack/react-query';
import type { Input, RouteName } from '../../api/client.ts';
import { useApi } from '../../api/hooks.ts';

const PAUSE_MS = 250;

/**
 * What was typed and is not saved, or `null`. It is kept for this tab alone, since `forget` cannot
 * reach what a browser stores for longer.
 */
export function useUnsaved<Typed>(key: string) {
  const [typed, setTyped] = useSessionStorage<Typed | null>({
    key: `wonted-unsaved ${key}`,
    defaultValue: null,
    getInitialValueInEffect: false,
  });
  useWindowEvent('beforeunload', (event) => {
    if (typed) event.preventDefault();
  });
  return [typed, setTyped] as const;
}

/** Asks at each pause in the typing. The last answer stays meanwhile, with `isCurrent` false. */
export function usePreview<Name extends RouteName>(name: Name, input: Input<Name>, enabled = true) {
  const now = JSON.stringify(input);
  const [paused] = useDebouncedValue(now, PAUSE_MS);
  const query = useApi(name, JSON.parse(paused), {
    enabled: enabled && paused === now,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return { query, isCurrent: paused === now && !query.isPlaceholderData };
}
