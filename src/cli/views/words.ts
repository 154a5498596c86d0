import { homedir } from 'node:os';
import { sep } from 'node:path';
import type { TimePattern } from '../../learn/time-pattern.ts';
import type { EvidenceSummary } from '../../library/reports.ts';
import type { Skill } from '../../skill/skill.ts';
import { accent, faint, paragraph, paragraphs } from './layout.ts';

/** Like `1 day` and `5,234 skills`. Intl would cost more to start than the command itself. */
export function count(amount: number, noun: string): string {
  const digits = String(amount).replace(/\B(?=(\d{3})+$)/g, ',');
  return `${digits} ${noun}${amount === 1 ? '' : 's'}`;
}

export const quoted = (text: string) => `“${text.replace(/\s+/g, ' ')}”`;

export function shortPath(path: string): string {
  return path.startsWith(homedir() + sep) ? `~${path.slice(homedir().length)}` : path;
}

export function evidenceText({ episodes, sessions, days }: EvidenceSummary): string {
  if (episodes === 1) return 'once';
  const seen = `${count(episodes, 'time')} in ${count(sessions, 'session')}`;
  return days === undefined ? seen : `${seen} on ${count(days, 'day')}`;
}

export function savingsText({ failedCalls, repeatedRequests }: EvidenceSummary['saved']): string {
  const savings = [];
  if (failedCalls > 0) savings.push(count(failedCalls, 'failed call'));
  if (repeatedRequests > 0) savings.push(count(repeatedRequests, 'repeated request'));
  return savings.join(' and ');
}

export const saidText = (evidence?: EvidenceSummary) =>
  evidence?.quote ? `You said ${quoted(evidence.quote)}` : '';

export const seenText = (evidence?: EvidenceSummary) =>
  evidence ? faint(`Seen ${evidenceText(evidence)}.`) : '';

export const timeText = ({ asked, worked, says }: TimePattern) =>
  `You asked for it on ${asked} of ${worked} ${says} that you worked.`;

/** A candidate's reasons are the evidence that it lacks. Any other skill was held by the gate. */
export function waitingText({ state }: Skill, reasons: string[]): string {
  if (reasons.length === 0) return '';
  if (state === 'dormant') return `Asleep, since ${reasons.join('; ')}.`;
  return state === 'candidate' ? `Needs ${reasons.join(' and ')}.` : `Held: ${reasons.join('; ')}`;
}

export function kindText({ kind, project }: Skill): string {
  return project ? `${kind} in ${project}` : kind;
}

/** A skill in a list: its name and kind, with some details beneath. */
export function skillEntry(skill: Skill, details: string[]): string[] {
  return [
    ...paragraph(`${accent(skill.name)}  ${faint(kindText(skill))}`, 1),
    ...paragraphs(details, 2),
  ];
}

export const hint = (text: string) => paragraph(text).map(faint);

/** Percentage points. */
export const points = (share: number) => (100 * share).toFixed(0);
export const percent = (share: number) => `${points(share)}%`;

/** With one decimal, unless it is large. */
export const figure = (value: number) => value.toFixed(Math.abs(value) >= 100 ? 0 : 1);

export const signed = (format: (value: number) => string) => (value: number) =>
  `${value > 0 ? '+' : ''}${format(value)}`;
