import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { ApiError } from '../api/client.ts';
import { useSharedWords } from './words.ts';

/** Says what went wrong: in the chosen language where the server could not say it. */
export function useErrorText() {
  const words = useSharedWords();
  return (error: Error) => {
    const code = error instanceof ApiError && error.code;
    return code === 'stopped' || code === 'locked' ? words[code] : error.message;
  };
}

export function useNotify() {
  const words = useSharedWords();
  const textOf = useErrorText();
  const look = { withBorder: true, closeButtonProps: { 'aria-label': words.close } };
  return {
    done(message: ReactNode) {
      notifications.show({ ...look, message, role: 'status' });
    },
    failed(error: Error) {
      notifications.show({ ...look, title: words.failed, message: textOf(error), color: 'red' });
    },
  };
}
