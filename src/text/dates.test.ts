import { expect, test } from 'vitest';
import { daysIn, isoDay } from './dates.ts';

test.each([
  ['on March 3rd', '2027-03-03'],
  ['the 28th of December', '2026-12-28'],
  ['by Sept 9, 2030', '2030-09-09'],
  ['since 2025-06-30', '2025-06-30'],
  ['12月28日之前', '2026-12-28'],
  ['2028年2月1号', '2028-02-01'],
])('"%s" is %s, when read in January 2027', (text, day) => {
  expect(daysIn(text).map((named) => isoDay(named, new Date(2027, 0, 10)))).toEqual([day]);
});

test.each(['market 5 shares', 'decide 3 things', 'version 12'])('"%s" names no day', (text) => {
  expect(daysIn(text)).toEqual([]);
});
