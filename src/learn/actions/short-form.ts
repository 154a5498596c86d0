import { commandText } from '../../skill/command-text.ts';
import type { BasicStep } from '../../skill/procedure.ts';
import { isFlag } from './command.ts';

/** A program and two subcommands, like `gh pr create`. */
export const ACTION_WORDS = 3;

/** What a step does, without what varies: a command is cut at its first flag or slot. */
export function shortForm(step: BasicStep, mostWords?: number): string {
  if (step.kind === 'edit') return step.path;
  if (step.kind === 'tool') return step.tool;
  if (step.kind === 'slash') return `/${step.name}`;
  const words = step.words.slice(0, mostWords);
  const end = words.findIndex((word, at) => at > 0 && (typeof word !== 'string' || isFlag(word)));
  return commandText(end < 0 ? words : words.slice(0, end)).replace(/ --$/, '');
}
