import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chineseReport, minutes, PLANTED, weeklyReport } from '../../../test/support/documents.ts';
import { outlineOf } from '../../episode/outline/outline.ts';
import { evaluate } from '../../skill/procedure/expression.ts';
import { checksOf } from './checks.ts';
import { templateOf as templateOfOutlines } from './template.ts';
import { wordingOf } from './wording.ts';

const templateOf = (documents) => templateOfOutlines(documents.map(outlineOf));
const partsOf = (documents) => wordingOf(templateOf(documents)).parts;

test('learns the headings, their order and form, the dates and the status words', () => {
  const template = templateOf([0, 1, 2].map(weeklyReport));
  expect(wordingOf(template).parts).toEqual([
    'The title: `Weekly report: …`',
    '`## Highlights`: prose',
    '`## Progress`: bullets (3)',
    '`## Risks`: bullets (1)',
    '`## Next week`: a numbered list (2)',
  ]);
  expect(template).toMatchObject({
    dates: 'YYYY-MM-DD',
    statuses: ['Done', 'In progress', 'Blocked'],
    length: { least: 50, most: 70 },
  });
});

test('reads plain text, with fields, a table and a section for each topic', () => {
  expect(partsOf([minutes(0), minutes(1)])).toEqual([
    'The title: `Meeting minutes`',
    '`Date:`: on the same line',
    '`Attendees:`: on the same line',
    '`…`: prose',
    '`Decisions:`: bullets (1)',
    '`Action items:`: a table with the columns `Task`, `Owner`, `Due`',
  ]);
});

test('reads Chinese, and answers in it', () => {
  const template = templateOf([chineseReport(0), chineseReport(1)]);
  expect(template.sections.map((it) => it.heading)).toEqual(['本周工作', '…项目风险', '下周计划']);
  expect(template.title).toBe('…周报（…）');
  expect(template).toMatchObject({ dates: 'YYYY年M月D日', statuses: ['已完成', '进行中'] });
  expect(wordingOf(template).rules).toContain('用简体中文写。');
});

test.each([weeklyReport, chineseReport, minutes])('keeps no fact of %o', (write) => {
  for (const weeks of [[0], [1], [0, 1], [0, 2], [0, 1, 2]]) {
    expect(JSON.stringify(templateOf(weeks.map(write)))).not.toMatch(PLANTED);
  }
});

test('keeps no made-up word of one document, wherever it stands', () => {
  const word = fc.stringMatching(/^[Zz]q[a-z]{3,8}$|^[苍岚霁澈]{2,3}$|^9\d{4}$/);
  fc.assert(
    fc.property(word, fc.nat(), fc.nat(2), fc.boolean(), (fact, place, kind, isAlone) => {
      const write = [weeklyReport, chineseReport, minutes][kind];
      const pieces = write(0).split(/(?=[ \n])/);
      pieces.splice(place % pieces.length, 0, ` ${fact}`);
      const documents = isAlone ? [pieces.join('')] : [write(1), pieces.join('')];
      expect(JSON.stringify(templateOf(documents))).not.toContain(fact);
    }),
    { seed: 5, numRuns: 500 },
  );
});

test('keeps an unusual heading that every document has, unless it is a name', () => {
  const log = (n) => `## Greenhouse readings\n- ${n}\n## Zorvex\nWe met with Zorvex.`;
  const headings = (documents) => templateOf(documents).sections.map((it) => it.heading);
  expect(headings([log(1), log(2)])).toEqual(['Greenhouse readings', '…']);
});

test.each([
  ['Priya', '…'],
  ['Globex renewal', '… renewal'],
  ['Churn Watch', 'Churn Watch'],
  ['张伟', '…'],
  ['タナカ', '…'],
  ['김민수', '…'],
  ['王小明的工作', '…的工作'],
  ['阿里巴巴', '…'],
  ['踩过的坑', '踩过的坑'],
  ['招聘', '招聘'],
])('a section that is always headed %s becomes %s', (heading, kept) => {
  const log = (n) => `## Risks\n- ${n}\n## ${heading}\n- ${n}`;
  expect(templateOf([log(1), log(2)]).sections[1].heading).toBe(kept);
});

test.each([
  ['## 一、本周工作\n- 甲\n## 二、下周计划\n- 乙', '`## 二、下周计划`'],
  ['**一、本周工作**\n- 甲\n**二、下周计划**\n- 乙', '`**二、下周计划**`'],
  ['一、本周工作\n- 甲\n二、下周计划\n- 乙', '`二、下周计划`'],
  ['**Date:** today\n**Owner:** me', '`**Owner:**`'],
])('keeps how the headings of %j are set off', (document, second) => {
  expect(partsOf([document])[1]).toContain(second);
});

test('makes a section optional that one of three lacks, and checks only the others', () => {
  const calm = weeklyReport(2).replace(/## Risks\n.*\n/, '');
  const template = templateOf([weeklyReport(0), weeklyReport(1), calm]);
  expect(template.sections.map((it) => it.optional)).toEqual([false, false, true, false]);
  expect(checksOf(template).map((it) => it.says)).toEqual([
    'It has the headings `Highlights`, `Progress`, `Next week`',
    'Its headings are in the usual order',
    'It has at most 1000 characters',
    'Its dates are YYYY-MM-DD',
  ]);
});

test('reads a document alike however it was saved, fenced or pasted', () => {
  const text = weeklyReport(0);
  const pasted = `\u001b[1m${text.replaceAll('# ', '#\u00a0')}`;
  for (const saved of [
    pasted,
    `\ufeff${text.replaceAll('\n', '\r\n')}`,
    `\`\`\`markdown\n${text}\`\`\``,
  ]) {
    expect(partsOf([saved])).toEqual(partsOf([text]));
  }
});

test('its checks pass the next document, and name what is wrong with another', () => {
  const failures = (write, output) =>
    checksOf(templateOf([write(0), write(1)]))
      .filter(({ holds }) => !evaluate(holds, { output }))
      .map(({ says }) => says);
  for (const write of [weeklyReport, chineseReport, minutes]) {
    expect(failures(write, write(2))).toEqual([]);
  }
  const [title, highlights, ...rest] = weeklyReport(2).split('\n\n');
  expect(failures(weeklyReport, [title, ...rest].join('\n'))).toEqual([
    expect.stringContaining('headings `Highlights`'),
  ]);
  expect(failures(weeklyReport, [title, ...rest, highlights].join('\n'))).toEqual([
    expect.stringContaining('usual order'),
  ]);
  expect(failures(weeklyReport, `${weeklyReport(2)}Due 03/04/2027`)).toEqual([
    'Its dates are YYYY-MM-DD',
  ]);
  expect(failures(weeklyReport, weeklyReport(2).repeat(4))).toEqual([
    'It has at most 1000 characters',
  ]);
});
