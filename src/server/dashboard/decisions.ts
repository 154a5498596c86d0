import { randomUUID } from 'node:crypto';
import * as z from 'zod/mini';
import type { Library } from '../../library/api.ts';
import { WontedError } from '../../text/error.ts';
import { route } from '../route.ts';

/** A little longer than the page offers to take a decision back. */
const HOLD_MS = 8000;

const DECISION = z.object({
  verdict: z.enum(['approve', 'dismiss']),
  name: z.string(),
  revision: z.string(),
});
const ID = z.object({ id: z.string() });

interface Held {
  timer: NodeJS.Timeout;
  apply(): Promise<unknown>;
  /** Set once it is applied. */
  outcome?: Promise<unknown>;
}

export type DecisionRoutes = ReturnType<typeof holdDecisions>['routes'];

/**
 * Decisions of the review page that can still be taken back. They wait here and not in the page,
 * because a page that is closing may send nothing more.
 */
export function holdDecisions() {
  const all = new Map<string, Held>();

  async function confirm(id: string): Promise<void> {
    const held = all.get(id);
    if (!held) return;
    clearTimeout(held.timer);
    held.outcome ??= held.apply();
    await held.outcome;
  }

  /** With no page to tell, an item whose decision is refused just stays in review. */
  const confirmQuietly = (id: string) => confirm(id).catch(() => {});

  function hold(library: Library, { verdict, name, revision }: z.output<typeof DECISION>): string {
    const id = randomUUID();
    const timer = setTimeout(confirmQuietly, HOLD_MS, id);
    all.set(id, { timer, apply: () => library[verdict](name, { revision }) });
    return id;
  }

  function takeBack(id: string): void {
    const held = all.get(id);
    if (!held || held.outcome) {
      throw new WontedError('wrong-state', 'It is too late to take that back.');
    }
    clearTimeout(held.timer);
    all.delete(id);
  }

  const routes = {
    'POST /decisions': route({
      summary: 'Approve or dismiss in a few seconds',
      input: DECISION,
      call: async (library, decision) => hold(library, decision),
    }),
    'POST /decisions/:id/confirm': route({
      summary: 'Apply a held decision now, and hear how it went',
      input: ID,
      call: (_, { id }) => confirm(id),
    }),
    'DELETE /decisions/:id': route({
      summary: 'Take a held decision back',
      input: ID,
      call: async (_, { id }) => takeBack(id),
    }),
  };

  async function confirmAll(): Promise<void> {
    for (const id of all.keys()) await confirmQuietly(id);
  }
  return { routes, confirmAll };
}
