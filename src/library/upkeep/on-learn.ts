import { placedEpisodes } from '../../store/episodes.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { markUnmined, takeUnmined } from '../../store/unmined.ts';
import { settle } from '../loop/settle.ts';
import type { Change } from '../reports.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';
import { noteMatches, strongMatches } from './matches.ts';
import { tend, tendedSkills } from './tend.ts';

/** Stands among the unmined projects, so that a run which is killed after mining is finished. */
const UPKEEP = ':upkeep';

/** Before mining: notes which skills the new episodes loaded, and which they asked for in vain. */
export function noticeNeeds(
  workspace: Workspace,
  episodeIds: string[],
  projects?: string[],
): Promise<void> {
  return transact(workspace, async (inside) => {
    const { store } = inside;
    await markUnmined(store, [UPKEEP]);
    const skills = await tendedSkills(inside, projects && [NO_PROJECT, ...projects]);
    if (skills.length === 0) return;
    const placed = await placedEpisodes(store, episodeIds);

    // Where no hook is installed, nothing else records that the host loaded a skill.
    const names = new Set(skills.map(({ name }) => name));
    const guided = placed.filter(({ episode }) => episode.guidedBy.some((it) => names.has(it)));
    for (const session of new Set(guided.map(({ episode }) => episode.session))) {
      await settle(inside, session);
    }

    const dormant = skills.filter(({ state }) => state === 'dormant');
    if (dormant.length === 0) return;
    const requests = placed
      .filter(({ episode }) => episode.start === 'typed')
      .map(({ project, episode: { request, at = timestamp(inside) } }) => ({
        request,
        project,
        at,
      }))
      .sort((a, b) => a.at.localeCompare(b.at));
    await noteMatches(inside, await strongMatches(inside, dormant, requests));
  });
}

/** After mining. A skill that was learned and put to sleep in one run is only said to sleep. */
export async function withUpkeep(
  workspace: Workspace,
  mined: Change[],
  projects?: string[],
): Promise<Change[]> {
  const moved = await transact(workspace, async (inside) => {
    await takeUnmined(inside.store, UPKEEP);
    return tend(inside, await tendedSkills(inside, projects));
  });
  const names = new Set(moved.map(({ skill }) => skill.name));
  return [...mined.filter(({ skill }) => !names.has(skill.name)), ...moved];
}
