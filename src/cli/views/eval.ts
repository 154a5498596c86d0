import { basename } from 'node:path';
import type { Estimate, EvalReport, Measures } from '../../library/api/eval.ts';
import type { Section } from '../output.ts';
import { paragraph, section, table } from './layout.ts';
import { count, figure, hint, percent, points, shortPath, signed } from './words.ts';

const MEASURES = ['success', 'steps', 'tokens', 'seconds'] as const;

export function view(report: EvalReport): Section[] {
  const { suite, model, tasks, families, repeats, changes, out } = report;
  const scope = families === 1 ? 'one family' : `${families} families`;
  const size = `${count(tasks, 'task')} in ${scope}, each tried ${count(repeats, 'time')}`;
  return [
    paragraph(`${basename(suite)} on ${model}: ${size}.`),
    levels(report),
    ...changes.map((it) => section(`${it.condition} against ${it.baseline}`, differences(it))),
    practiceText(report),
    hint(
      `Intervals are at 95%, and count each ${families === 1 ? 'task' : 'family'} once. ` +
        'A true change of the detectable size would be found four times in five.',
    ),
    [`Results are in ${shortPath(out)}`],
  ];
}

function levels({ conditions, attempts }: EvalReport): Section {
  const rows = conditions.map(({ condition, used, success, steps, tokens, seconds }) => {
    const own = attempts.filter((attempt) => attempt.condition === condition);
    const cut = own.filter(({ status }) => status !== 'done');
    return [
      condition,
      `${percent(success.mean)} (${success.interval?.map(points).join(' to ')})`,
      ...[steps, tokens, seconds].map(({ mean }) => figure(mean)),
      ...[used, cut.length].map((amount) => `${amount} of ${own.length}`),
    ];
  });
  return table([['skills', ...MEASURES, 'used a skill', 'limit or crash'], ...rows]);
}

function differences(change: Measures): string[] {
  const rows = MEASURES.map((measure) =>
    measure === 'success'
      ? ['success, points', ...cells(change.success, points)]
      : [measure, ...cells(change[measure], figure)],
  );
  return table([['', 'change', 'interval', 'detectable', ''], ...rows]);
}

function cells({ mean, interval, detectable = 0 }: Estimate, format: (value: number) => string) {
  const change = signed(format);
  if (!interval) return [change(mean), '', '', 'no spread to judge by'];
  return [change(mean), interval.map(change).join(' to '), format(detectable), trend(interval)];
}

function trend([low, high]: [number, number]): string {
  if (high < 0) return 'lower';
  return low > 0 ? 'higher' : 'no clear change';
}

function practiceText({ practice }: EvalReport): Section {
  const { attempts, tokens, activeSkills, libraries } = practice;
  if (attempts === 0) return [];
  const cost = `${count(attempts, 'attempt')} and ${count(tokens, 'token')}`;
  const gain = `${count(activeSkills, 'active skill')} for ${count(libraries, 'fold')}`;
  return paragraph(`Learning took another ${cost}, and left ${gain}.`);
}
