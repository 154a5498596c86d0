import { Cron } from 'croner';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatFaults } from '../../skill/format.ts';
import { readProcedure } from '../../skill/procedure-file.ts';
import { renderSkill } from '../../skill/render.ts';
import { lessonFromText } from './from-text.ts';
import { contentOf } from './lesson.ts';

const cronOf = (text) => lessonFromText(text).procedure.triggers.times?.[0].cron;
const stepsOf = (text) => lessonFromText(text).procedure.steps.map(({ words }) => words);

test.each([
  ['Every Friday afternoon, tidy up', '0 14 * * 5'],
  ['Tidy up every weekday at 9:15am', '15 9 * * 1-5'],
  ['On Mondays and Thursdays at 5, tidy up', '0 17 * * 1,4'],
  ['At 12 a.m. every Saturday to Monday, tidy up', '0 0 * * 0,1,6'],
  ['Every day at 06:30 tidy up', '30 6 * * *'],
  ['Each evening at 7, tidy up', '0 19 * * *'],
  ['On the 22nd of every month at noon, tidy up', '0 12 22 * *'],
  ['At the end of each month, tidy up', '0 9 L * *'],
  ['每周五下午，整理桌面', '0 14 * * 5'],
  ['每个工作日早上九点半整理桌面', '30 9 * * 1-5'],
  ['每週一、三、五晚上十點整理桌面', '0 22 * * 1,3,5'],
  ['请每星期天帮我整理桌面', '0 9 * * 0'],
  ['每周一到周三上午10:30整理桌面', '30 10 * * 1,2,3'],
  ['每周五十一点整理桌面', '0 11 * * 5'],
  ['每周四两点整理桌面', '0 14 * * 4'],
  ['每月二十五号整理桌面', '0 9 25 * *'],
  ['每月最后一天下午3点整理桌面', '0 15 L * *'],
  ['每晚十二点整理桌面', '0 0 * * *'],
  ['每天凌晨十二点整理桌面', '0 0 * * *'],
  ['每天凌晨整理桌面', '0 2 * * *'],
  ['每天下午五点三刻整理桌面', '45 17 * * *'],
  ['Every evening at 12, tidy up', '0 0 * * *'],
])('%s is at %s', (text, cron) => {
  expect(cronOf(text)).toBe(cron);
  expect(lessonFromText(text).title).toMatch(/^(Tidy up|(请帮我)?整理桌面)$/);
});

test.each([
  'Every other Friday, tidy up',
  'Every day except Sunday, tidy up',
  'Every first Monday of the month, tidy up',
  'Every Friday at 5 PM UTC, tidy up',
  'Every Friday from 3 to 5, tidy up',
  'Every Friday at 31, tidy up',
  'Every Friday night at 1, tidy up',
  '每周五晚上十二点整理桌面',
  '每两周整理桌面',
  '每周一次整理桌面',
  '每月第一个周一整理桌面',
  '每月45号整理桌面',
])('%s gets no schedule but a warning, and keeps its words', (text) => {
  expect(cronOf(text)).toBeUndefined();
  expect(lessonFromText(text)).toMatchObject({
    warnings: [expect.stringContaining('not understood')],
    description: expect.stringContaining(text),
  });
});

test.each([
  "List each day's totals",
  'Summarise what I did each day',
  '总结每天的日志',
  '每周日志要归档',
])('%s says what, not when', (text) => expect(cronOf(text)).toBeUndefined());

test.each([
  ['Write the notes, three bullets a section', { bullets: 'three bullets a section' }],
  [
    'Write the notes, no bullets, and keep it short',
    { bullets: 'no bullets', length: 'keep it short' },
  ],
  ['写纪要，语气正式一点，不超过200字', { tone: '语气正式一点', length: '不超过200字' }],
  ['Write the notes, then send a short mail', undefined],
])('the style of %s', (text, style) => {
  expect(lessonFromText(text).procedure.style).toEqual(style);
});

test.each([
  ['When I say "ship it", publish the package', 'ship it', 'Publish the package.'],
  ["Whenever I say 'let's go' publish it", "let's go", 'Publish it.'],
  ['当我说“发版”时，发布这个包', '发版', '发布这个包。'],
  ['以后我说发版就发布这个包', '发版', '发布这个包。'],
])('%s has its own words', (text, phrase, task) => {
  expect(lessonFromText(text)).toMatchObject({
    instructions: [task],
    procedure: { triggers: { keywords: [phrase] } },
  });
});

test.each([
  ['I want you to summarise my inbox', 'summarise-inbox'],
  ['Remind me to water the plants', 'water-plants'],
  ["List yesterday's merged PRs", 'list-yesterday-merged-prs'],
  ['Always use pnpm instead of npm', 'always-use-pnpm'],
  ['当我说“收工”时，提交代码并推送', 'commit-code-push'],
  ['When I say "ship it", publish the package', 'ship-it'],
  ['Never open a pull request as a draft', 'never-open-pull-request-draft'],
  ['Always run the linter before you commit', 'always-run-linter-before-commit'],
  ["Don't push to main", 'never-push-to-main'],
  ['You must not edit the lock file', 'never-edit-lock-file'],
  ["Make sure that you never log a customer's address", 'never-log-customer-address'],
  ['Remember to ask me before deleting any of the branches', 'ask-before-deleting-branches'],
  ['Never merge a pull request without a review', 'never-merge-pull-request'],
  ['客户要发票的时候，先查订单，然后发送邮件', 'client-invoice'],
  ['In this repo, use tabs', 'use-tabs'],
  ['To refund an order, look it up first, then send the receipt', 'refund-order'],
  ['In order to rotate the keys, create one, then delete the old one', 'rotate-keys'],
  ['Here is how to onboard a new hire: create their account', 'onboard-new-hire'],
  ["If the build doesn't pass, clear the cache, then try again", 'build-not-pass'],
  ['After you change the schema, regenerate the types', 'regenerate-types'],
  ['提交之前一定要先跑测试', 'run-test-before-commit'],
  ['每周一早上，列出我的 PR', 'list-pr'],
  ['不要直接推送到 main 分支', 'never-push-main-branch'],
  ['发布新版本时,先改版本号,再更新日志', 'release-version'],
  ['把发票整理成表格', 'invoice'],
])('%s is named %s', (text, name) => expect(lessonFromText(text).name).toBe(name));

test('commands become steps, and a value in angle brackets a parameter', () => {
  const steps = [
    ['npm', 'test'],
    ['git', 'tag', { slot: 'version', prefix: 'v' }],
  ];
  expect(stepsOf('Run `npm test`, then `git tag v<version>`')).toEqual(steps);
  expect(stepsOf('先运行 `npm test`，然后 `git tag v<version>`')).toEqual(steps);
  expect(stepsOf('# Release\n\n1. `npm test`\n2. `git tag v<version>`')).toEqual(steps);
});

test.each([
  'If the tests pass, run `npm publish`',
  'Never run `npm publish`',
  'Release\n1. Ask me first\n2. `npm publish`',
  'Run `cat log | tail`',
  'Run `sh -c "echo <name>"`',
  'Run `cd site`, then `rm -r build`',
  'Run `echo {{nothing known}}` and `rm *.log`',
])('%j is left to the agent, word for word', (text) => {
  const { title, instructions } = lessonFromText(text);
  expect(stepsOf(text)).toEqual([]);
  for (const line of text.split('\n')) expect([title, ...instructions].join('\n')).toContain(line);
});

test.each(['Never open draft PRs', '以后都用中文回复'])('%s is a preference', (text) => {
  expect(lessonFromText(text).kind).toBe('preference');
});

test('any text with a task in it makes a valid skill', () => {
  const pieces = [
    'every ',
    'Friday ',
    'at ',
    '7',
    '45',
    ', ',
    '每周',
    '每月',
    '三',
    '十',
    '点',
    '号',
    '\n',
    '---',
  ];
  const more = [
    'run ',
    '`a <b>`',
    '`{{c.d}}`',
    'when I say ',
    '"',
    '!`',
    ' @x',
    '<!-- wonted:end -->',
  ];
  const text = fc.array(fc.constantFrom(...pieces, ...more)).map((it) => it.join(''));
  fc.assert(
    fc.property(text, text, (start, end) => {
      const lesson = lessonFromText(`${start.replaceAll('\n', '')}"", go ${end}`);
      const files = renderSkill(lesson.name, contentOf(lesson, 'global'));
      expect(formatFaults(lesson.name, files)).toEqual([]);
      expect(readProcedure(files).fault).toBeUndefined();
      for (const { cron } of lesson.procedure.triggers.times ?? []) new Cron(cron);
    }),
    { numRuns: 500 },
  );
});

test.each(["Don't push to main on Fridays", 'On Fridays, do not deploy', '每周五下午别发版'])(
  '"%s" is a preference that keeps its day, and is never due',
  (text) => {
    const { kind, description, procedure } = lessonFromText(text);
    expect([kind, procedure.triggers.times]).toEqual(['preference', undefined]);
    expect(description).toContain(text);
  },
);

test.each(["On Fridays, don't forget to tidy up", 'On Fridays, deploy without the cache'])(
  '"%s" is due on its day',
  (text) => expect(cronOf(text)).toBe('0 9 * * 5'),
);
