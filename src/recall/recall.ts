import type { Recall } from './answer.ts';
import { type ContextFiles, contextIn, readContextFiles } from './context-files.ts';
import { explanationsOf } from './explain.ts';
import { type Shelf, withShelf } from './indexing/shelf.ts';
import { type Cosines, oddsBySpread } from './meaning/spread.ts';
import { rank } from './rank.ts';

/** Where and when a request is made. */
export interface Situation {
  cwd?: string;
  now?: Date;
  /** The files that are open. */
  files?: string[];
  /** The request, as a provider's model has compared it with the skills. */
  cosines?: Cosines;
  /** Asks for explanations, and for one of the skill with this id whether it matches or not. */
  explain?: { id?: string };
}

/**
 * Answers from the published index, taking no lock. A project's skills match only with a `cwd`
 * inside it. Throws `BadIndexError` when the index is missing or damaged.
 */
export function recall(indexDir: string, request: string, situation: Situation = {}): Recall {
  return withShelf(indexDir, situation.cwd, (shelf) =>
    recallFrom(shelf, readContextFiles(indexDir), request, situation),
  );
}

export function recallFrom(
  shelf: Shelf,
  contextFiles: ContextFiles,
  request: string,
  { now = new Date(), files, cosines, explain }: Situation,
): Recall {
  const context = contextIn(contextFiles, shelf.projectId, { now, files });
  context.embedded = cosines && oddsBySpread(cosines, shelf.ids());
  const found = rank(request, shelf, context);
  if (!explain) return found;
  const named = explain.id === undefined ? undefined : shelf.numberOf(explain.id);
  return { ...found, explanations: explanationsOf(request, shelf, context, named) };
}
