/** A day of the year, as a request names it. */
export interface NamedDay {
  year?: number;
  month: number;
  day: number;
}

const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const MONTH = `(?:${MONTHS.flatMap((name) => [name, name.slice(0, 3)]).join('|')}|sept)`;
const DAY = '\\d{1,2}(?:st|nd|rd|th)?';
const YEAR = '(?:,? \\d{4})?';
const NAMED_DAY = new RegExp(
  [
    `\\b${MONTH}\\.? ${DAY}\\b${YEAR}`,
    `\\b${DAY} (?:of )?${MONTH}\\b${YEAR}`,
    '\\b\\d{4}-\\d\\d-\\d\\d\\b',
    '(?:\\d{4}年)?\\d{1,2}月\\d{1,2}[日号號]',
  ].join('|'),
  'g',
);

/** The days that a text names, in order: "May 3", "3rd of May", 2027-05-03 and 5月3日. */
export function daysIn(text: string): NamedDay[] {
  return (text.toLowerCase().match(NAMED_DAY) ?? []).map(namedDay);
}

/** In every form, the year has four digits, and a month in figures comes before its day. */
function namedDay(date: string): NamedDay {
  const year = /\d{4}/.exec(date)?.[0];
  const figures = date.match(/\b\d\d?(?!\d)/g) ?? [];
  const namedMonth = MONTHS.findIndex((name) => date.includes(name.slice(0, 3))) + 1;
  return {
    year: year ? Number(year) : undefined,
    month: namedMonth || Number(figures[0]),
    day: Number(figures.at(-1)),
  };
}

/** As `YYYY-MM-DD`. A day without a year is taken in the year that puts it nearest to `near`. */
export function isoDay({ year, month, day }: NamedDay, near: Date): string {
  const monthsAhead = month - (near.getMonth() + 1);
  const nearest = near.getFullYear() - Math.round(monthsAhead / 12);
  const twoDigits = (n: number) => String(n).padStart(2, '0');
  return `${year ?? nearest}-${twoDigits(month)}-${twoDigits(day)}`;
}
