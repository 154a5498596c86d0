import type { BasicStep } from '../skill/procedure.ts';
import type { Contradiction } from '../skill/proposal.ts';
import { clauses } from '../text/clauses.ts';
import { simplified } from '../text/simplified.ts';
import { count, maxBy } from '../text/tally.ts';
import { terms } from '../text/tokens.ts';
import { ACTION_WORDS, shortForm } from './actions/short-form.ts';
import { forbids, type Preference } from './preferences/preferences.ts';
import type { Routine } from './routines/routines.ts';

/** A skill or slash command that the person has already. Its text is data, and never copied. */
export interface ExistingSkill {
  name: string;
  description: string;
  text: string;
}

const LONGEST_LINE = 160;
/** To open, make or create a draft is all one. */
const ANY_DEED = /^(open|make|creat|add|run)$/;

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
  if (!core) return undefined;
  const spellings = [shortForm(core, ACTION_WORDS), pattern.core];
  const hasCore = ({ text }: ExistingSkill) => spellings.some((it) => text.includes(it));
  const about = termsOf(subject);
  const likeness = ({ name, description }: ExistingSkill) => {
    const own = termsOf(`${name} ${description}`);
    return count(about, (term) => own.has(term)) / about.size;
  };
  const fitting = existing.filter((skill) => hasCore(skill) && likeness(skill) >= 0.5);
  return maxBy(fitting, likeness);
}

/** Whether a skill has a step on one of its lines, with all its usual flags and values. */
export function hasStep({ text }: ExistingSkill, step: BasicStep): boolean {
  if (step.kind !== 'shell') return text.includes(shortForm(step));
  const fixed = step.words.filter((word) => typeof word === 'string');
  const lines = text.replace(/\\\r?\n/g, ' ').split('\n');
  return lines.some((line) => fixed.every((word) => line.includes(word)));
}

/** The skills that tell the agent to do what the person has forbidden. */
export function contradictions(
  { quote, topic }: Preference,
  existing: readonly ExistingSkill[],
): Contradiction[] {
  if (!forbids(quote) || topic.size < 2) return [];
  const forbidden = [...termsOf(quote)].filter(
    (term) => (topic.has(term) || term === 'pr') && !ANY_DEED.test(term),
  );
  // This spares reading most skills. A stem may end otherwise than its word: `librari`.
  const start = forbidden[0]?.slice(0, -1);
  if (start === undefined) return [];
  const asksForIt = (line: string) =>
    clauses(line).some(({ text, negated }) => {
      const said = termsOf(text);
      return !negated && forbidden.every((term) => said.has(term));
    });
  return existing.flatMap(({ name, text }) => {
    const mayHold = simplified(text).toLowerCase().includes(start);
    const line = mayHold ? text.split('\n').find(asksForIt) : undefined;
    return line ? { skill: name, line: line.trim().slice(0, LONGEST_LINE) } : [];
  });
}
