import {
  QueryClient,
  type UseMutationOptions,
  type UseQueryOptions,
  useMutation,
  useQuery,
} from '@tanstack/react-query';
import { useNotify } from '../components/notify.ts';
import { type ApiError, call, type Input, type Output, type RouteName } from './client.ts';

// The server is on this machine, so whether the browser is online says nothing.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Reads, and reads again after each action and each change that another process makes. */
export function useApi<Name extends RouteName>(
  name: Name,
  input: Input<Name>,
  options?: Omit<UseQueryOptions<Output<Name>, ApiError>, 'queryKey' | 'queryFn'>,
) {
  return useQuery({ queryKey: [name, input], queryFn: () => call(name, input), ...options });
}

/** Changes something. A failure shows as a notification, unless `onError` is given. */
export function useAction<Name extends RouteName>(
  name: Name,
  options?: Pick<UseMutationOptions<Output<Name>, ApiError, Input<Name>>, 'onSuccess' | 'onError'>,
) {
  const notify = useNotify();
  return useMutation<Output<Name>, ApiError, Input<Name>>({
    mutationFn: (input) => call(name, input),
    onError: notify.failed,
    onSettled: () => queryClient.invalidateQueries(),
    ...options,
  });
}
