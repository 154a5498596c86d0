import type { Explanation, Match, Recall } from '../../recall/answer.ts';
import type { PlannedCall } from '../../recall/plan.ts';
import type { Section } from '../output.ts';
import { accent, faint, fields, paragraph, section, table } from './layout.ts';
import { percent, skillEntry } from './words.ts';

const HEADINGS = { use: 'Use this skill', suggest: 'This skill may fit' };
const SCOPE = "A project's skills come up only inside it. To ask in another folder: --cwd FOLDER";

export function view(recall: Recall): Section[] {
  return [...answer(recall), ...(recall.explanations ?? []).map(explanation)];
}

function explanation({ name, decision, score, evidence, record, lost }: Explanation): Section {
  const signs = evidence.map(({ route, says, odds }): [string, string] => [
    route,
    odds === undefined ? says : `${says} ${faint(`(odds ${odds.toFixed(2)})`)}`,
  ]);
  const right = record === undefined ? '' : `right ${percent(record)} of the time`;
  return section(
    `${name}: ${decision}, ${score.toFixed(2)}`,
    fields([...signs, ['record', right], ['lost', lost]]),
  );
}

function answer({ decision, reason, matches, choices }: Recall): Section[] {
  const [best, ...others] = matches;
  if (choices) {
    const close = matches.filter(({ name }) => choices.includes(name));
    return [section('The usual could be any of these', matchTable(close))];
  }
  if (decision === 'none' || !best) {
    return [paragraph(reason), section('Nearest', matchTable(matches)), paragraph(faint(SCOPE))];
  }
  const steps = (best.plan ?? []).map((call, index): [string, string] => [
    `${index + 1}.`,
    callText(call),
  ]);
  return [
    section(HEADINGS[decision], skillEntry(best, [best.description, faint(reason)])),
    section('Plan', fields(steps)),
    section('Also matched', matchTable(others)),
  ];
}

function callText({ tool, args }: PlannedCall): string {
  if (typeof args.command === 'string') return args.command;
  const known = Object.entries(args).map(([name, value]) => `${name}=${JSON.stringify(value)}`);
  return [tool, ...known].join(' ');
}

function matchTable(matches: Match[]): string[] {
  return table(
    matches.map(({ name, score, description }) => [
      accent(name),
      faint(score.toFixed(2)),
      description,
    ]),
  );
}
