import { expect, test } from 'vitest';
import { dateFormIn, datesAre } from './date-forms.ts';

test.each([
  ['From 2027-03-04 to 2027-03-09', 'YYYY-MM-DD'],
  ['From 03/04/2027 to 25/04/2027', 'DD/MM/YYYY'],
  ['2027年3月14日，下次是3月21日', 'YYYY年M月D日'],
  ['下次是 12 月 21 日', 'M月D日'],
  ['On 03/04/2027', undefined],
  ['From 2027-03-04 to 9 March 2027', undefined],
])('the dates of "%s" are %s', (text, form) => expect(dateFormIn(text)).toBe(form));

test('a text without dates meets every form, and an unknown form is a mistake', () => {
  expect(datesAre('Version 1.2.3 took 3/4 of a day', 'YYYY-MM-DD')).toBe(true);
  expect(() => datesAre('', 'ISO')).toThrow('YYYY-MM-DD');
});
