import type { Slot } from '../../skill/procedure.ts';
import { baseName, type Command, isFlag } from '../actions/command.ts';
import { isOneOff } from '../actions/values.ts';
import { type Seen, sessionsOf } from '../evidence.ts';
import { groupBy, groupByEach, maxBy, share, sum } from '../tally.ts';

const FEWEST_SESSIONS = 3;
const USUAL_FLAG = 0.4;
const USUAL_VALUE = 0.5;
/** Flags that switch a safeguard off are no default unless they are all but always given. */
const FORCING = /^--(force|no-verify|hard|amend)/;
const MOST_USES = 80;

export interface ShellUse extends Seen {
  command: Command;
}

/** A place in a command where the value varies, with the value that each run had there. */
export interface Gap extends Slot {
  values: (Seen & { value: string })[];
}

/** A flag, or a value with the flag that it follows. `--base=main` and `query=…` are values too. */
interface Token {
  word: string;
  isFlag: boolean;
  /** What the value is for, as far as the line shows: a flag, a `name=`, or nothing. */
  label: string;
  prefix: string;
}

/**
 * Writes the command that stands for all the uses of one action. It starts from a real one, so
 * that its flags fit together. Then rare flags go, and values that vary become gaps.
 */
export function shellTemplate(allUses: readonly ShellUse[]): (string | Gap)[] {
  const uses = allUses.slice(-MOST_USES).map((use) => ({
    ...use,
    tokens: tokensOf(use.command),
  }));
  const byWord = groupByEach(uses, (use) => new Set(use.tokens.map((token) => token.word)));
  const byLabel = groupByEach(uses, (use) => new Set(use.tokens.map((token) => token.label)));
  const enough = Math.min(FEWEST_SESSIONS, sessionsOf(uses));
  const frequency = (token: Token) => (byWord.get(token.word)?.length ?? 0) / uses.length;

  function isUsual(token: Token): boolean {
    const having = byWord.get(token.word) ?? [];
    const least = FORCING.test(token.word) ? 0.9 : USUAL_FLAG;
    if (token.isFlag) return frequency(token) >= least && sessionsOf(having) >= enough;
    const rivals = byLabel.get(token.label) ?? [];
    const isSteady = having.length >= USUAL_VALUE * rivals.length && sessionsOf(having) >= enough;
    return isSteady && !isSentence(token.word) && !isOneOff(token.word);
  }

  const typicality = (token: Token) =>
    Math.max(frequency(token) - USUAL_FLAG, token.isFlag ? -1 : 0);
  const operandShare = (byLabel.get('')?.length ?? 0) / uses.length;
  const model = maxBy(usualSpelling(uses).toReversed(), ({ tokens }) => {
    const hasOperand = tokens.some((token) => token.label === '');
    return sum(tokens, typicality) + (hasOperand ? operandShare - 0.5 : 0);
  });
  if (!model) return [];

  const { command, tokens } = model;
  const words: (string | Gap)[] = headOf(command);
  let isDropping = false;
  for (const [i, token] of tokens.entries()) {
    const previous = tokens[i - 1];
    const isOwnValue = !token.isFlag && previous?.isFlag;
    if (token.isFlag) isDropping = !isUsual(token);
    else if (!isOwnValue || token.word.includes('/') || isSubcommand(token, command)) {
      isDropping = isDropping && isOwnValue === true && token.word === '.';
    }
    if (isDropping) continue;

    if (isSubcommand(token, command) || isUsual(token)) words.push(token.word);
    else if (token.prefix || typeof words.at(-1) === 'string') {
      const values = uses.flatMap(({ episode, tokens }) => {
        const same = tokens.find((other) => !other.isFlag && other.label === token.label);
        return same ? { episode, value: same.word.slice(same.prefix.length) } : [];
      });
      words.push({
        slot: gapName(token, command, values),
        prefix: token.prefix || undefined,
        values,
      });
    }
  }
  return words;
}

const isSubcommand = (token: Token, command: Command) => command.subcommands.includes(token.word);
const isSentence = (word: string) => word.split(' ').length > 4;

/** The uses that start the commonest way: with the same wrapper, or with none. */
function usualSpelling<Use extends ShellUse>(uses: readonly Use[]): Use[] {
  const spelling = ({ command }: ShellUse) =>
    [...command.wrapper, baseName(command.program), ...command.subcommands].join(' ');
  return maxBy(groupBy(uses, spelling).values(), (group) => group.length) ?? [];
}

function headOf({ wrapper, program }: Command): (string | Gap)[] {
  const steady = (word: string, name: string): string | Gap =>
    isOneOff(word) ? { slot: name, values: [] } : word;
  return [
    ...wrapper.map((word) => steady(word, word.split('=')[0] ?? 'value')),
    steady(program, `path-to-${baseName(program)}`),
  ];
}

function tokensOf({ args, subcommands }: Command): Token[] {
  return args.map((word, i) => {
    const prefix = /^[\w-]+=/.exec(word)?.[0] ?? '';
    if (!prefix && (isFlag(word) || word === '--')) {
      return { word, isFlag: true, label: word, prefix };
    }
    const before = args[i - 1] ?? '';
    const flag = isFlag(before) && !before.includes('=') ? `${before} ` : '';
    return {
      word,
      isFlag: false,
      label: subcommands.includes(word) ? word : prefix || flag,
      prefix,
    };
  });
}

const SHORT_FLAGS: Record<string, string> = {
  '-m': 'message',
  '-am': 'message',
  '-b': 'branch',
  '-c': 'branch',
};
/** Flags that take a value wherever they appear. After any other, a word may be an operand. */
const VALUE_FLAG =
  /(base|body|branch|config|context|file|filter|id|job|jq|label|limit|message|name|namespace|notes|output|profile|repo|tag|title|workflow)$/;

function gapName({ label, prefix }: Token, command: Command, values: Gap['values']): string {
  const flag = label.trim();
  const name = flag.replace(/^-+|=$/g, '');
  const mostly = (shape: RegExp) => share(values, ({ value }) => shape.test(value)) >= 0.5;

  if (mostly(/^\s*mutation\b/)) return `${command.key.split(' ').at(-1)}-mutation`;
  if (name === 'json') return 'fields';
  if (name === 'head') return 'branch';
  if (prefix || VALUE_FLAG.test(name)) return name;
  if (command.key.startsWith('git ') && SHORT_FLAGS[flag]) return SHORT_FLAGS[flag];
  if (/^git (push|pull|fetch|switch|merge|rebase)/.test(command.key)) return 'branch';
  if (command.subcommands.includes('api')) return 'endpoint';
  if (mostly(/^\d+$/)) return 'number';
  if (mostly(/^v?\d+\.\d+/)) return 'version';
  if (mostly(/^https?:/)) return 'url';
  if (mostly(/^\S+\.\.\.?\w\S*$/)) return 'range';
  if (mostly(/ /)) return 'text';
  return mostly(/[/.]/) ? 'paths' : 'name';
}
