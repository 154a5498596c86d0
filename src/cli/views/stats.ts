import type { Comparison, Contrast, SkillStats } from '../../library/stats/api.ts';
import { MIN_SESSIONS } from '../../library/stats/compare.ts';
import type { Section } from '../output.ts';
import { accent, fields, section } from './layout.ts';
import { count, figure, hint, signed } from './words.ts';

type Row = [label: string, text: string];

export function view(all: SkillStats[]): Section[] {
  if (all.length === 0) return [['No skill is active yet.']];
  const known = all.filter((stats) => all.length === 1 || isKnown(stats));
  const unknown = all.length - known.length;
  return [
    ...known.map(entry),
    unknown > 0 ? hint(`${count(unknown, 'skill')} had no use and no like work yet.`) : [],
    known.some(({ overTime }) => overTime.steps)
      ? hint('Figures are for one episode. Only an experiment shows that the skill is the cause.')
      : [],
  ];
}

function isKnown({ usage, overTime, experiment }: SkillStats): boolean {
  const hasWork = overTime.without + overTime.with > 0;
  return hasWork || experiment !== undefined || Object.values(usage).some((times) => times > 0);
}

function entry({ skill, usage, overTime, experiment }: SkillStats): Section {
  const uses = Object.entries(usage).flatMap(([what, times]) => (times ? `${what} ${times}` : []));
  return section(
    accent(skill.name),
    fields([
      ['Uses', uses.join(', ') || 'none yet'],
      ...rowsOf('Like work', overTime, ['before', 'since']),
      ...(experiment ? rowsOf('Experiment', experiment, ['withheld', 'given']) : []),
    ]),
  );
}

function rowsOf(label: string, comparison: Comparison, [first, second]: [string, string]): Row[] {
  const { without, with: given, steps, failedCalls, tokens } = comparison;
  const sides = `${count(without, 'session')} ${first}, ${given} ${second}`;
  if (!steps) return [[label, `${sides}: too little data. Each side needs ${MIN_SESSIONS}.`]];
  return [
    [label, sides],
    ['  steps', contrastText(steps)],
    ['  failed calls', contrastText(failedCalls)],
    ['  tokens', contrastText(tokens)],
  ];
}

function contrastText(contrast?: Contrast): string {
  if (!contrast) return 'too little data';
  const [low, high] = contrast.change;
  const interval = `95% interval ${[low, high].map(signed(figure)).join(' to ')}`;
  return `${figure(contrast.without)} → ${figure(contrast.with)}: ${trend(low, high)} (${interval})`;
}

function trend(low: number, high: number): string {
  if (high < 0) return 'fewer';
  return low > 0 ? 'more' : 'no clear change';
}
