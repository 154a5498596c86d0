import { CLOCK_JUMP_MS, DAY_MS, HOUR_MS } from '../text/local-time.ts';
import { type Db, exclusively } from './database.ts';
import { EVERYONE, type Tables } from './tables.ts';

// A clock that is years off looks like a user who was away for years, and retention cannot be
// undone. So a time far from the last one counts only once it has lasted.

type Clock = Omit<Tables['clock'], 'owner'>;

const PROBATION_MS = 7 * DAY_MS;
/** Beyond this, it is not the same time that has lasted, but another jump. */
const LONGEST_ABSENCE_MS = 366 * DAY_MS;

const loadClock = (db: Db) => db.selectFrom('clock').selectAll().executeTakeFirst();
const distance = (one: string, other: string) => Math.abs(Date.parse(one) - Date.parse(other));
const isNear = (one: string, other: string) => distance(one, other) <= CLOCK_JUMP_MS;

/** What is to be known of the clock, once it has shown `now`. */
function clockAt(now: string, last?: Clock): Clock {
  const trusted = { trusted_at: now, jumped_to: null };
  if (!last || isNear(last.trusted_at, now)) return trusted;
  const { trusted_at, jumped_to } = last;
  const newJump = { trusted_at, jumped_to: now };
  if (!jumped_to || now < jumped_to) return newJump;
  const lasted = distance(jumped_to, now);
  if (lasted > LONGEST_ABSENCE_MS) return newJump;
  return lasted >= PROBATION_MS ? trusted : last;
}

/** Now, and the last time that can be believed, the earlier first. Mostly both are now. */
export async function timeBounds(db: Db, now: string): Promise<[string, string]> {
  const { trusted_at } = clockAt(now, await loadClock(db));
  return trusted_at < now ? [trusted_at, now] : [now, trusted_at];
}

/** Keeps the time for the next run. It writes at most once an hour. Call it in no transaction. */
export async function watchClock(db: Db, now: string): Promise<void> {
  const last = await loadClock(db);
  const next = clockAt(now, last);
  const isSame = last?.jumped_to === next.jumped_to;
  if (last && isSame && distance(last.trusted_at, next.trusted_at) < HOUR_MS) return;
  await exclusively(db, 'clock', async (inside) => {
    await inside.deleteFrom('clock').execute();
    await inside
      .insertInto('clock')
      .values({ ...next, owner: EVERYONE })
      .execute();
    const isBack = last?.jumped_to && isNear(last.trusted_at, now);
    if (!isBack) return;
    // What was imported in the future would be kept until then.
    await inside
      .updateTable('episodes')
      .set({ imported_at: now })
      .where('imported_at', '>', now)
      .execute();
  });
}
