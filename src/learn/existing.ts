import { commandText } from '../skill/command-text.ts';
import type { BasicStep } from '../skill/procedure.ts';
import type { Contradiction } from '../skill/proposal.ts';
import { clauses } from '../text/clauses.ts';
import { count, maxBy } from '../text/tally.ts';
import { terms } from '../text/tokens.ts';
import { forbids, type Preference } from './preferences/preferences.ts';
import type { Routine } from './routines/routines.ts';

/** A skill or slash command that the person has already. Its text is data, and never copied. */
export interface ExistingSkill {
  name: string;
  description: string;
  text: string;
}

const LONGEST_LINE = 160;

/** People write "PR" and skills write "pull request", or the other way round. */
const termsOf = (text: string) =>
  new Set(terms(text.replace(/pull[ _-]requests?|\bprs\b/gi, 'pr')));

/** The skill that is about the same thing as a routine, and has its core action. */
export function coveringSkill(
  { steps, pattern }: Routine,
  subject: string,
  existing: readonly ExistingSkill[],
): ExistingSkill | undefined {
  const core = steps.find(({ key }) => key === pattern.core)?.step;
  const about = termsOf(subject);
  const likeness = ({ name, description }: ExistingSkill) => {
    const own = termsOf(`${name} ${description}`);
    return count(about, (term) => own.has(term)) / about.size;
  };
  const fitting = existing.filter(
    (skill) => core && skill.text.includes(actionText(core)) && likeness(skill) >= 0.5,
  );
  return maxBy(fitting, likeness);
}

/** Whether a skill has a step on one of its lines, with all its usual flags and values. */
export function hasStep({ text }: ExistingSkill, step: BasicStep): boolean {
  if (step.kind !== 'shell') return text.includes(actionText(step));
  const fixed = step.words.filter((word) => typeof word === 'string');
  const lines = text.replace(/\\\r?\n/g, ' ').split('\n');
  return lines.some((line) => fixed.every((word) => line.includes(word)));
}

function actionText(step: BasicStep): string {
  if (step.kind === 'edit') return step.path;
  if (step.kind !== 'shell') return step.kind === 'tool' ? step.tool : `/${step.name}`;
  const end = step.words.findIndex((word) => typeof word !== 'string' || !/^\w[\w:-]*$/.test(word));
  return commandText(step.words.slice(0, end < 0 ? 3 : Math.max(end, 1)));
}

/** The skills that tell the agent to do what the person has forbidden. */
export function contradictions(
  { quote, topic }: Preference,
  existing: readonly ExistingSkill[],
): Contradiction[] {
  if (!forbids(quote) || topic.size < 2) return [];
  const wanted = [...termsOf(quote)].filter((term) => topic.has(term) || term === 'pr');
  const asksForIt = (line: string) =>
    clauses(line).some(({ text, negated }) => {
      const said = termsOf(text);
      return !negated && wanted.filter(isSubject).every((term) => said.has(term));
    });
  return existing.flatMap(({ name, text }) => {
    const mayHold = text.toLowerCase().includes(wanted.find(isSubject) ?? '');
    const line = mayHold ? text.split('\n').find(asksForIt) : undefined;
    return line ? { skill: name, line: line.trim().slice(0, LONGEST_LINE) } : [];
  });
}

/** "Open", "make" and "create" a draft are the same deed. */
const isSubject = (term: string) => !/^(open|make|creat|add|run)$/.test(term);
