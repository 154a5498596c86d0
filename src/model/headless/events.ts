import * as z from 'zod/mini';

/** The JSON lines of a program's output that have this shape. */
export function eventsIn<Event>(stdout: string, shape: z.ZodMiniType<Event>): Event[] {
  return stdout.split('\n').flatMap((line) => {
    try {
      return [z.parse(shape, JSON.parse(line))];
    } catch {
      return [];
    }
  });
}
