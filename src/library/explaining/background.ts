import type { Episode } from '../../episode/episode.ts';
import { skillsUsedBy } from '../../skill/procedure/steps.ts';
import { episodesById } from '../../store/episodes.ts';
import { skillsWith } from '../../store/skills.ts';
import type { Store } from '../../store/store.ts';
import { loadVersion } from '../../store/versions.ts';
import { localDayOf } from '../../text/local-time.ts';
import { unique } from '../../text/tally.ts';
import { type Experience, loadExperience } from '../publishing/experience.ts';
import { findAsEdited } from '../publishing/sync.ts';
import { healthFrom } from '../upkeep/health.ts';
import type { Workspace } from '../workspace.ts';
import type { Background, PastEpisode } from './api.ts';

const LATEST_EPISODES = 20;
const LATEST_DAYS = 60;

export async function background(workspace: Workspace, name: string): Promise<Background> {
  const { store } = workspace;
  const skill = await findAsEdited(workspace, name);
  const { procedure } = await loadVersion(store, skill);
  const ids = skill.evidence?.episodes ?? skill.lines.flatMap((line) => line.episodes);
  const episodes = [...(await episodesById(store, unique(ids))).values()];
  const experience = (await loadExperience(store, [skill.id]))(skill.id);
  return {
    procedure,
    missing: await missingAmong(store, skillsUsedBy(procedure)),
    episodes: episodes.length,
    latest: latestAmong(episodes),
    health: healthByDay(experience, skill.idleDays ?? 0, workspace.now()),
  };
}

async function missingAmong(store: Store, names: string[]): Promise<string[]> {
  const found = new Set((await skillsWith(store, 'name', names)).map(({ name }) => name));
  return names.filter((name) => !found.has(name));
}

function latestAmong(episodes: Episode[]): PastEpisode[] {
  return episodes
    .toSorted((a, b) => (b.at ?? '').localeCompare(a.at ?? ''))
    .slice(0, LATEST_EPISODES)
    .map(({ id, request, host, at, outcome, correction }) => {
      return { id, request, host, at, outcome, correction };
    });
}

/** It ends at the skill's health as it is now. */
function healthByDay(experience: Experience, idleDays: number, now: Date): Background['health'] {
  const { encounters, ignored, ...rest } = experience;
  const times = [...encounters.map(({ at }) => at), ...ignored]
    .filter((at) => at >= (rest.restoredAt ?? -Infinity))
    .sort((a, b) => a - b);
  const endOfDays = new Map(times.map((at) => [localDayOf(at), at]));
  if (idleDays > 0) endOfDays.set(localDayOf(now.getTime()), Infinity);
  return [...endOfDays].slice(-LATEST_DAYS).map(([day, end]) => {
    const soFar = {
      ...rest,
      encounters: encounters.filter(({ at }) => at <= end),
      ignored: ignored.filter((at) => at <= end),
    };
    const { score, weight } = healthFrom(soFar, end === Infinity ? idleDays : 0);
    return { day, score, weight };
  });
}
