import { namesRecipient } from '../../skill/procedure/recipients.ts';
import { anyOf } from '../../text/patterns.ts';
import { share } from '../../text/tally.ts';
import type { Command } from '../actions/command.ts';

const SHORT_FLAGS: Record<string, string> = {
  '-m': 'message',
  '-am': 'message',
  '-b': 'branch',
  '-c': 'branch',
};
/** Flags that take a value wherever they appear. After any other, a word may be an operand. */
const VALUE_FLAG = anyOf(
  /(base|body|branch|config|context|file|filter|id|job|jq|label|limit|message|name|namespace)$/,
  /(notes|output|profile|repo|tag|title|workflow)$/,
);

/** A flag or a `name=`, without its dashes and its sign. */
export const bareName = (label: string) => label.replace(/^-+|=$/g, '');

/** The name, or else the first of `name_2`, `name_3` and so on that is not taken. */
export function freeName(name: string, taken: ReadonlySet<string>): string {
  let free = name;
  for (let n = 2; taken.has(free); n++) free = `${name}_${n}`;
  return free;
}

/** A name without the number that `freeName` may have given it. */
export const unnumbered = (name: string) => name.replace(/_\d+$/, '');

/** What to call the varying value that follows `label`, a flag or a `name=`, or nothing. */
export function gapName(label: string, command: Command, values: string[]): string {
  const name = bareName(label);
  const mostly = (shape: RegExp) => share(values, (value) => shape.test(value)) >= 0.5;

  if (mostly(/^\s*mutation\b/)) return `${command.key.split(' ').at(-1)}-mutation`;
  if (name === 'json') return 'fields';
  if (name === 'head') return 'branch';
  if (label.endsWith('=') || VALUE_FLAG.test(name) || namesRecipient(name)) return name;
  if (command.key.startsWith('git ') && SHORT_FLAGS[label]) return SHORT_FLAGS[label];
  if (/^git (push|pull|fetch|switch|merge|rebase)/.test(command.key)) return 'branch';
  if (command.subcommands.includes('api')) return 'endpoint';
  if (mostly(/^\d+$/)) return 'number';
  if (mostly(/^v?\d+\.\d+/)) return 'version';
  if (mostly(/^https?:/)) return 'url';
  if (mostly(/^\S+\.\.\.?\w\S*$/)) return 'range';
  if (mostly(/ /)) return 'text';
  return mostly(/[/.]/) ? 'paths' : 'name';
}
