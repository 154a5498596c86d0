import type { TaskEvent, TaskReport } from '../../library/api/agent.ts';
import { count } from './words.ts';

type Event<Type> = Extract<TaskEvent, { type: Type }>;

const LINE_LENGTH = 160;

function brief(text: string): string {
  const line = text
    .slice(0, 2 * LINE_LENGTH)
    .replace(/\s+/g, ' ')
    .trim();
  return line.length > LINE_LENGTH ? `${line.slice(0, LINE_LENGTH)}…` : line;
}

export const callText = ({ tool, input }: Event<'call'>) =>
  `· ${brief(`${tool} ${JSON.stringify(input)}`)}`;

/** Lines are kept apart, or a refused command would run into the advice that follows it. */
export function failureText({ output }: Event<'result'>): string {
  const lines = output.split('\n', LINE_LENGTH).filter((line) => line.trim());
  return `  failed: ${brief(lines.join(' · '))}`;
}

export const compressedText = ({ from, to }: Event<'compressed'>) =>
  `· Compressed the conversation from ${count(from, 'token')} to ${count(to, 'token')}.`;

export function summaryText({ steps, tokens, seconds, skills }: TaskReport): string {
  return [
    `${count(steps, 'step')}, ${count(tokens, 'token')}, ${seconds.toFixed(1)} s.`,
    ...(skills.used.length > 0 ? [`Used ${skills.used.join(', ')}.`] : []),
    ...(skills.written.length > 0 ? [`Wrote ${skills.written.join(', ')}.`] : []),
  ].join(' ');
}

export function stopText({ status, reason }: TaskReport): string {
  if (status === 'interrupted') return 'The task was interrupted.';
  if (reason === 'stuck') return 'The model kept making a call that fails, and was stopped.';
  if (reason === 'output') return "The model's answer was too long, and is cut off.";
  return `The task stopped at its limit on ${reason} (--max-${reason}).`;
}
