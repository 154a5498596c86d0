import { entriesOf } from '../../library/publishing/entries.ts';
import { loadView } from '../../library/views.ts';
import type { Workspace } from '../../library/workspace.ts';
import type { IndexEntry } from '../../recall/entry.ts';
import { rankerOf } from '../../recall/rank.ts';
import { withPolish } from '../../skill/polish.ts';
import type { Polish } from '../../skill/procedure.ts';
import { recentEpisodes } from '../../store/episodes.ts';
import { loadSkills } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { loadVersions } from '../../store/versions.ts';
import { unique } from '../../text/tally.ts';
import type { Subject } from './subject.ts';

const MOST_EPISODES = 300;

/**
 * Replays what the user has asked, and gives a test of a wording: it finds a request for which the
 * skill would newly come up without being wanted, or would no longer come up.
 */
export async function misfireFinder(workspace: Workspace, { skill, mined }: Subject) {
  const { store } = workspace;
  const active = await loadSkills(store, { state: 'active' });
  const near = active.filter(({ project }) => project === skill.project || project === NO_PROJECT);
  const versions = await loadVersions(store, near);
  const entries = await entriesOf(workspace, await loadView(workspace), near, versions);
  const others = entries.filter(({ id }) => id !== skill.id);
  const own = entries.find(({ id }) => id === skill.id);
  if (!own) return () => 'it is no longer in use';

  const used = new Set(mined.evidence.episodes);
  const elsewhere = (await recentEpisodes(store, skill.project, MOST_EPISODES))
    .filter(({ id, guidedBy }) => !used.has(id) && !guidedBy.includes(skill.name))
    .map(({ request }) => request);
  const wanted = new Set(own.requests);
  const unwanted = [...own.counterRequests, ...others.flatMap((it) => it.requests), ...elsewhere];

  const reworded = (polish: Polish): IndexEntry => {
    const { description, lines } = withPolish(mined.content, polish);
    return {
      ...own,
      skill: { ...own.skill, name: polish.name ?? skill.name, description },
      body: lines.map(({ text }) => text).join('\n'),
      requests: [...own.requests, ...(polish.phrasings ?? [])],
    };
  };
  const firedBefore = firingOf(reworded({}), others);
  const found = [...wanted].filter(firedBefore);
  const quiet = unique(unwanted).filter((it) => it && !wanted.has(it) && !firedBefore(it));

  return (polish: Polish): string | undefined => {
    const fires = firingOf(reworded(polish), others);
    if (quiet.some(fires)) return 'it would come up for a request that led elsewhere';
    return found.every(fires) ? undefined : 'it would miss a request that it is for';
  };
}

/** Without its counter-requests: they would hide a misfire on every request that is merely alike. */
function firingOf(entry: IndexEntry, others: IndexEntry[]): (request: string) => boolean {
  const recall = rankerOf([{ ...entry, counterRequests: [], rejected: [] }, ...others]);
  return (request) => {
    const { decision, matches } = recall(request);
    return decision !== 'none' && matches[0]?.name === entry.skill.name;
  };
}
