import type { Episode } from '../episode/episode.ts';
import type { Evidence, Shortfall } from '../skill/proposal.ts';
import { localDayOf } from '../text/local-time.ts';
import { unique } from '../text/tally.ts';

/** How much a habit must have been seen. Days count because parallel agents repeat a lot in one. */
interface Bar {
  episodes: number;
  sessions: number;
  days: number;
}

export const ROUTINE_BAR: Bar = { episodes: 5, sessions: 3, days: 3 };
export const RECURRING_BAR: Bar = { episodes: 3, sessions: 3, days: 2 };
export const STATED_BAR: Bar = { episodes: 1, sessions: 1, days: 1 };

const MOST_DATES = 60;

/** Anything with an episode behind it. */
export interface Seen {
  episode: Episode;
}

export const idsOf = (seen: readonly Seen[]) => unique(seen.map(({ episode }) => episode.id));

export function sessionsOf(seen: readonly Seen[]): number {
  return new Set(seen.map(({ episode }) => episode.session)).size;
}

/** The day on which the person did it, in their own time zone. */
export const dayOfEpisode = ({ at }: Episode) => at && localDayOf(Date.parse(at));

const daysOf = (seen: readonly Seen[]) =>
  new Set(seen.flatMap(({ episode }) => dayOfEpisode(episode) || []));

/** Sessions stand in for days where a history has no dates. */
function shortfallsOf(seen: readonly Seen[], bar: Bar): Shortfall[] {
  const days = daysOf(seen).size;
  const missing = {
    episode: bar.episodes - idsOf(seen).length,
    session: bar.sessions - sessionsOf(seen),
    day: bar.days - days,
  };
  const units = unique<Shortfall['unit']>([
    bar.episodes > bar.sessions ? 'episode' : 'session',
    days > 0 ? 'day' : 'session',
  ]);
  return units.map((unit) => ({ unit, amount: missing[unit] })).filter(({ amount }) => amount > 0);
}

export const meets = (seen: readonly Seen[], bar: Bar) => shortfallsOf(seen, bar).length === 0;

export function evidenceOf(seen: readonly Seen[], bar: Bar): Evidence {
  const shortOf = shortfallsOf(seen, bar);
  return {
    episodes: idsOf(seen),
    sessions: sessionsOf(seen),
    days: daysOf(seen).size || undefined,
    lacks: shortOf.map(inWords),
    ...(shortOf.length > 0 && { shortOf }),
    requests: [],
    counterRequests: [],
    saved: { failedCalls: 0, repeatedRequests: 0 },
  };
}

/** The latest days on which it was seen, oldest first, if the history has dates. */
export function datesOf(seen: readonly Seen[]): string[] | undefined {
  const dates = daysOf(seen);
  return dates.size > 0 ? [...dates].sort().slice(-MOST_DATES) : undefined;
}

function inWords({ unit, amount }: Shortfall): string {
  return `${amount} more ${unit}${amount > 1 ? 's' : ''}`;
}

/** What came after the point at which the bar was met: all that a skill could have spared. */
export function afterLearning<T extends Seen>(seen: readonly T[], bar: Bar): T[] {
  let [low, high] = [0, seen.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (meets(seen.slice(0, middle), bar)) high = middle;
    else low = middle + 1;
  }
  return seen.slice(low);
}
