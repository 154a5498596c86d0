import type { RunReport, StepReport, Target } from '../../library/api/run.ts';
import { unique } from '../../text/tally.ts';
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
  if (isPlan(report)) return planView(report);
  return report.output ? [[report.output]] : [];
}

const isPlan = ({ steps }: RunReport) => steps.some(({ status }) => status === 'planned');

export function planView({ skill, steps }: RunReport): Section[] {
  const lines = steps.map(({ id, text, status, needs, depth = 0 }) => {
    const note = status === 'skipped' ? 'left out' : needs && NEEDS[needs];
    return `${'  '.repeat(depth + 1)}${text}  ${faint(`[${note ? `${id}: ${note}` : id}]`)}`;
  });
  return [section(`${skill.name}, version ${skill.version}`, lines)];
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

/** What the skill may do from now on. */
export function allowances({ skill, granted, schedule }: RunReport): string[] {
  const lines = granted.map(({ text, destinations }) =>
    [`Granted: ${text}`, ...destinations].join(', to '),
  );
  if (!schedule) return lines;
  return [
    ...lines,
    `${skill.name} now runs unattended: ${schedule}.`,
    'For that, your scheduler must call Wonted: wonted install --schedule',
  ];
}

/** Why a run ended early, what it had done, and how to go on where nobody could be asked. */
export function haltMessage(report: RunReport, wasAsked: boolean): string {
  const { skill, status, reason, steps } = report;
  const done = unique(steps.filter((step) => step.status === 'done').map(({ id }) => id));
  const lines = [
    `${skill.name} ${status === 'failed' ? 'stopped' : 'waits'}: ${reason}`,
    done.length > 0 ? `Done before that: ${done.join(', ')}.` : 'Nothing was done before that.',
  ];
  if (status === 'stopped' && !wasAsked) lines.push(wayOn(report));
  return lines.join('\n');
}

function wayOn(report: RunReport): string {
  if (isPlan(report)) {
    return report.chosen?.isGuess ? 'Run it by its name.' : 'Add --yes to approve it.';
  }
  const { id, needs } = report.steps.at(-1) ?? {};
  const way =
    needs === 'confirmation'
      ? `Confirm it at a terminal, or add --grant ${id}.`
      : `Do it, and then add --skip ${id}.`;
  const hasDone = report.steps.some(({ status }) => status === 'done');
  return hasDone ? `${way} A run starts from the top, so --skip what must not be done twice.` : way;
}

const indented = (text?: string) => text?.split('\n').map((line) => `    ${line}`) ?? [];
