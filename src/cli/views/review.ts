import type { Pending } from '../../library/reports.ts';
import type { Section } from '../output.ts';
import { section } from './layout.ts';
import { count, hint, saidText, seenText, skillEntry, timeText, waitingText } from './words.ts';

export function view(pending: Pending[]): Section[] {
  if (pending.length === 0) return [['Nothing waits for review.']];
  return [
    section(`${count(pending.length, 'skill')} to review`, pending.flatMap(entry)),
    [
      ...hint('To read one: wonted show NAME'),
      ...hint('To decide: wonted review --approve NAME, or --dismiss NAME'),
    ],
  ];
}

function entry({ skill, reasons, evidence, time, diff, hasDrifted }: Pending): string[] {
  if (time) {
    return skillEntry(skill, [
      timeText(time),
      'Offer it at that time? The skill stays active either way.',
    ]);
  }
  const details = hasDrifted
    ? [`Your ${skill.name} has changed: ${reasons.join('; ')}. Update it?`]
    : [skill.description, saidText(evidence), seenText(evidence), waitingText(skill, reasons)];
  return [...skillEntry(skill, details), ...changedLines(diff)];
}

/** They are not folded, so that a command reads as it is. */
function changedLines(diff = ''): string[] {
  const [, , ...lines] = diff.split('\n');
  return lines.filter((line) => /^[+-]/.test(line)).map((line) => `    ${line}`);
}

/** One skill by itself, above the question about it. */
export function card(pending: Pending, place: string): Section[] {
  return [section(place, entry(pending))];
}
