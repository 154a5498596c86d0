import { countEpisodes, knownTimes } from '../../store/episodes.ts';
import { type Listing, loadListings } from '../../store/listings.ts';
import type { StoredSkill } from '../../store/skills.ts';
import type { PlacedUse } from '../../store/uses.ts';
import { currentVersionTimes } from '../../store/versions.ts';
import { clockIn, DAY_MS, dayOf } from '../../text/local-time.ts';
import { sum, tally } from '../../text/tally.ts';
import { review } from '../review.ts';
import { loadView } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { ActiveDay, Overview } from './api.ts';
import { activeSkillsWithAPast, realUses } from './in-use.ts';

const MOST_LATEST = 6;
const MOST_WAITING = 3;
const ACTIVITY_DAYS = 90;

export async function overview(workspace: Workspace): Promise<Overview> {
  const waiting = await review(workspace);
  const view = await loadView(workspace);
  const all = await loadListings(workspace.store);
  const active = all.filter((skill) => skill.state === 'active' && !view.isExcluded(skill));
  const byProject = await countEpisodes(workspace.store);
  const latest = await newestOf(workspace, active, await activeSkillsWithAPast(workspace, view));
  return {
    active: active.length,
    episodes: sum(byProject.values(), Number),
    latest: latest.map(({ skill, at }) => ({ skill: view.skill(skill), at })),
    waiting: { count: waiting.length, first: waiting.slice(0, MOST_WAITING) },
    activity: activityOf(await knownTimes(workspace.store), await realUses(workspace)),
  };
}

/** Of those that one `learn` made, the best founded come first. */
async function newestOf({ store }: Workspace, skills: Listing[], withAPast: StoredSkill[]) {
  const madeAt = await currentVersionTimes(store);
  const supports = new Map(withAPast.map(({ id, evidence }) => [id, evidence?.episodes.length]));
  return skills
    .map((skill) => {
      const at = madeAt.get(skill.id) ?? '';
      const minute = Math.floor(Date.parse(at) / 60_000);
      return { skill, at, minute, support: supports.get(skill.id) ?? 0 };
    })
    .sort((a, b) => b.minute - a.minute || b.support - a.support)
    .slice(0, MOST_LATEST);
}

function activityOf(times: number[], uses: PlacedUse[]): ActiveDay[] {
  const clock = clockIn(undefined);
  const byDay = (all: Iterable<number>) => new Map(tally([...all].map((it) => clock(it).day)));
  const episodes = byDay(times);
  const withSkill = byDay(new Map(uses.map((it) => [it.episode, Date.parse(it.at)])).values());
  if (episodes.size === 0) return [];

  const last = Math.max(...episodes.keys());
  const first = Math.min(...[...episodes.keys()].filter((day) => day > last - ACTIVITY_DAYS));
  return Array.from({ length: last - first + 1 }, (_, offset) => first + offset).map((day) => ({
    day: dayOf(day * DAY_MS),
    episodes: episodes.get(day) ?? 0,
    withSkill: withSkill.get(day) ?? 0,
  }));
}
