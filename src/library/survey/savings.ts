import { sum, tally, unique } from '../../text/tally.ts';
import { statsOf } from '../stats/stats.ts';
import { loadView } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { Savings } from './api.ts';
import { activeSkillsWithAPast, realUses } from './in-use.ts';

const MOST_USED = 5;

export async function savings(workspace: Workspace): Promise<Savings> {
  const active = await activeSkillsWithAPast(workspace, await loadView(workspace));
  const byId = new Map(active.map((skill) => [skill.id, skill]));
  const uses = await realUses(workspace);
  const mostUsed = tally(uses.map(({ skill }) => skill)).flatMap(([id]) => byId.get(id) ?? []);
  const saved = active.flatMap(({ evidence }) => evidence?.saved ?? []);
  return {
    inHindsight: {
      failedCalls: sum(saved, (it) => it.failedCalls),
      repeatedRequests: sum(saved, (it) => it.repeatedRequests),
    },
    episodesWithSkill: unique(uses.map(({ episode }) => episode)).length,
    mostUsed: await statsOf(workspace, mostUsed.slice(0, MOST_USED)),
  };
}
