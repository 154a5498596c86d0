import { existsSync } from 'node:fs';
import type { Episode } from '../../episode/episode.ts';
import { noContext } from '../../recall/context.ts';
import { withShelf } from '../../recall/indexing/shelf.ts';
import { weigh } from '../../recall/rank.ts';
import { basicSteps } from '../../skill/procedure/steps.ts';
import type { Procedure } from '../../skill/procedure.ts';
import { groupByEach } from '../../text/tally.ts';
import { useOf } from '../loop/use.ts';
import { indexFolder, type Workspace } from '../workspace.ts';

// An episode is like a skill by one rule, before it and after. Its evidence and its offers would
// each pick out one side only, and so make a difference where there is none.

export const hasSteps = (procedure?: Procedure) =>
  basicSteps(procedure?.steps ?? []).some(({ optional }) => !optional);

/** Most of its steps occurred, or a command that it warns of. */
export function doesItsWork(procedure: Procedure | undefined, episode: Episode): boolean {
  if (useOf({ name: '', description: '', procedure }, episode, undefined).followed) return true;
  const warnings = (procedure?.triggers.events ?? []).filter((event) => event.on === 'failure');
  const isWarnedOf = (words: string[]) =>
    warnings.some((warning) => warning.words.every((word) => words.includes(word)));
  return episode.calls.some(({ actions }) =>
    actions.some((action) => action.kind === 'shell' && isWarnedOf(action.words)),
  );
}

/** By a skill's id, the episodes for whose requests recall would now bring it up first. */
export function episodesByRecall(
  workspace: Workspace,
  episodes: Episode[],
): Map<string, Episode[]> {
  const index = indexFolder(workspace);
  if (!existsSync(index)) return new Map();
  const context = noContext(workspace.now());
  return withShelf(index, episodes[0]?.workplace?.folder, (shelf) =>
    groupByEach(episodes, ({ request }) => {
      const [best] = request ? weigh(request, shelf, context) : [];
      return best && best.decision !== 'none' ? [shelf.entry(best.number).id] : [];
    }),
  );
}
