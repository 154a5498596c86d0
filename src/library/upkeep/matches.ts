import { rankerOf } from '../../recall/rank.ts';
import { USE } from '../../recall/verdict.ts';
import { addEvent } from '../../store/events.ts';
import type { StoredSkill } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { loadVersions } from '../../store/versions.ts';
import { entriesOf } from '../publishing/entries.ts';
import { loadView } from '../views.ts';
import type { Workspace } from '../workspace.ts';

export interface Asked {
  request: string;
  project: string;
  /** An ISO time. */
  at: string;
}

/** Each dormant skill that one of these requests strongly asks for, with the last that did. */
export async function strongMatches(
  workspace: Workspace,
  dormant: StoredSkill[],
  requests: Asked[],
): Promise<Map<StoredSkill, Asked>> {
  const versions = await loadVersions(workspace.store, dormant);
  const entries = await entriesOf(workspace, await loadView(workspace), dormant, versions);
  const matched = new Map<StoredSkill, Asked>();
  for (const project of new Set(requests.map((asked) => asked.project))) {
    const inScope = entries.filter(({ projectId = NO_PROJECT }) =>
      [NO_PROJECT, project].includes(projectId),
    );
    if (inScope.length === 0) continue;
    const recall = rankerOf(inScope);
    for (const asked of requests.filter((it) => it.project === project)) {
      const { decision, matches } = recall(asked.request);
      const [best] = matches;
      if (decision === 'none' || !best || best.score < USE) continue;
      const skill = dormant.find(({ name }) => name === best.name);
      if (skill) matched.set(skill, asked);
    }
  }
  return matched;
}

/** A match ends a skill's idleness. One that sleeps for its faults sleeps on. */
export async function noteMatches({ store }: Workspace, matched: Map<StoredSkill, Asked>) {
  for (const [skill, { at }] of matched) {
    await addEvent(store, skill, { type: 'match', details: {} }, at);
  }
}
