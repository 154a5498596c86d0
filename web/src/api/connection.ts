import { useEffect, useRef } from 'react';
import { queryClient, useApi } from './hooks.ts';

const POLL_MS = 1500;

/** Keeps what the pages show current, and says why if it cannot. */
export function useConnection(): 'stopped' | 'locked' | undefined {
  const { data, error } = useApi('GET /revision', {}, { refetchInterval: POLL_MS });
  const code = error?.code;
  const trouble = code === 'stopped' || code === 'locked' ? code : undefined;
  const state = trouble ?? data;
  const seen = useRef(state);

  useEffect(() => {
    const hasChanged = seen.current !== undefined && seen.current !== state;
    if (hasChanged && !trouble) queryClient.invalidateQueries(undefined, { cancelRefetch: false });
    seen.current = state;
  }, [state, trouble]);
  return trouble;
}
