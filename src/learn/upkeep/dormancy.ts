import { DAY_MS } from '../../text/local-time.ts';
import { share } from '../../text/tally.ts';
import type { Health } from './health.ts';

/** A skill with a lower health score is better out of recall. */
const SLEEP = 1 / 3;
/** A quarter's end runs from this many days before its last day until this many after. */
const SEASON = { before: 14, after: 7 };
const MOSTLY = 0.8;
/** Two quarters, and a little. A skill that has missed both is no longer expected. */
const SEASON_MEMORY_MS = 200 * DAY_MS;

/** Why a skill should be dormant, or nothing if it should be active. */
export function reasonToSleep(health: Health, idleDays: number): string | undefined {
  const { score, freshness, success, trigger } = health;
  if (score >= SLEEP) return undefined;
  if (freshness <= Math.min(success, trigger)) {
    return `it was not needed on the last ${idleDays} days that you worked`;
  }
  return success <= trigger
    ? 'you have mostly corrected or rejected its work'
    : 'the agent has mostly passed it over';
}

/** Whether it is a quarter's end, and the skill is one that is needed at those alone. */
export function isInSeason(needed: readonly string[], now: Date): boolean {
  const times = needed.map((day) => Date.parse(day));
  const isRemembered = now.getTime() - Math.max(...times) < SEASON_MEMORY_MS;
  return isQuarterEnd(now.getTime()) && isRemembered && share(times, isQuarterEnd) >= MOSTLY;
}

function isQuarterEnd(time: number): boolean {
  const quarterAt = (days: number) => Math.floor(new Date(time + days * DAY_MS).getUTCMonth() / 3);
  return quarterAt(SEASON.before) !== quarterAt(-SEASON.after);
}

/** The days worked since a skill was last needed. Both lists hold `YYYY-MM-DD`, oldest first. */
export function idleDaysOf(needed: readonly string[], worked: readonly string[]): number {
  const last = needed.at(-1);
  return last === undefined ? 0 : worked.length - 1 - worked.findLastIndex((day) => day <= last);
}
