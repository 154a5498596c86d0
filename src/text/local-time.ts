export const HOUR_MS = 60 * 60 * 1000;
export const DAY_MS = 24 * HOUR_MS;

/** As `YYYY-MM-DD`, in UTC. */
export const dayOf = (time: number) => new Date(time).toISOString().slice(0, 10);

/** As `YYYY-MM-DD`, in the machine's time zone. */
export const localDayOf = (time: number) => dayOf(time + machineOffsetAt(time));

/** A moment as the clock and calendar on the user's wall show it. */
export interface LocalTime {
  /** Days since 1970. */
  day: number;
  /** From 0 for Sunday. */
  weekday: number;
  /** With its fraction. */
  hour: number;
}

/** Without a time zone, it is the machine's. */
export function clockIn(timeZone: string | undefined): (time: number) => LocalTime {
  const offsetAt = timeZone ? offsetsIn(timeZone) : machineOffsetAt;
  return (time) => {
    const local = time + offsetAt(time);
    const weekday = new Date(local).getUTCDay();
    return { day: Math.floor(local / DAY_MS), weekday, hour: (local % DAY_MS) / HOUR_MS };
  };
}

const machineOffsetAt = (time: number) => -60_000 * new Date(time).getTimezoneOffset();

function offsetsIn(timeZone: string): (time: number) => number {
  const format = new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
  return (time) => {
    const [, sign, hours, minutes] = /([+-])(\d\d):(\d\d)/.exec(format.format(time)) ?? [];
    if (!sign) return 0;
    return (sign === '-' ? -60_000 : 60_000) * (60 * Number(hours) + Number(minutes));
  };
}

export function isTimeZone(name: string): boolean {
  try {
    offsetsIn(name);
    return true;
  } catch {
    return false;
  }
}

/** Two readings of a clock that lie further apart than this may not both be right. */
export const CLOCK_JUMP_MS = 30 * DAY_MS;
