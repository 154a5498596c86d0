import type { RunReport, StepReport, Target } from '../../library/runs/api.ts';
import type { Section } from '../output.ts';
import { accent, faint, section } from './layout.ts';
import { shortPath } from './words.ts';

const MARKS = { planned: '•', done: '✓', skipped: '-', stopped: '!', failed: '✗' };
const NEEDS = {
  confirmation: 'needs your confirmation or a grant',
  choice: 'optional',
  handover: 'for you or your agent',
};

// Commands are never folded or cut, so that what is read is what runs.

/** The output, which may be piped on. A run that has not begun shows its plan. */
export function view(report: RunReport): Section[] {
  const isPlan = report.steps.some(({ status }) => status === 'planned');
  return isPlan ? planView(report) : [report.output ? [report.output] : []];
}

export function planView({ skill, chosen, steps }: RunReport): Section[] {
  const lines = steps.map(({ id, text, status, needs, depth = 0 }) => {
    const note = status === 'skipped' ? 'left out' : needs && NEEDS[needs];
    return `${'  '.repeat(depth + 1)}${text}  ${faint(`[${note ? `${id}: ${note}` : id}]`)}`;
  });
  const why = chosen ? [`Chose ${accent(skill.name)}: ${chosen.reason}`] : [];
  return [why, section(`${skill.name}, version ${skill.version}`, lines)];
}

export function stepView({ status, text, output }: StepReport): Section[] {
  const printed = status === 'failed' ? indented(output) : [];
  return [
    [`${MARKS[status]} ${text}${status === 'skipped' ? faint('  left out') : ''}`, ...printed],
  ];
}

export function targetView({ skill, text, folder, destinations, input }: Target): Section[] {
  return [
    section(`${skill} is about to run`, [
      `  ${accent(text)}`,
      `  in ${shortPath(folder)}`,
      ...destinations.map((destination) => `  to ${accent(destination)}`),
      ...(input ? ['  with this input:', ...indented(input)] : []),
    ]),
  ];
}

const indented = (text?: string) => text?.split('\n').map((line) => `    ${line}`) ?? [];
