export const EVERY_DAY = '* * *';
export const WORKING_DAYS = '* * 1-5';
export const WEEKEND = '* * 0,6';

/** The day fields of a cron line, from days counted from Sunday and the ranges between them. */
export function onWeekdays(said: (number | 'to')[]): string {
  const days = new Set<number>();
  for (const [at, day] of said.entries()) {
    const [from, to] = day === 'to' ? [said[at - 1], said[at + 1]] : [day, day];
    if (typeof from !== 'number' || typeof to !== 'number') continue;
    for (let passed = 0; passed <= (to - from + 7) % 7; passed++) days.add((from + passed) % 7);
  }
  return `* * ${[...days].sort().join(',')}`;
}

export const onDayOfMonth = (day: number | 'last') => `${day === 'last' ? 'L' : day} * *`;
