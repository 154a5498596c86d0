import type { Slot } from '../../skill/procedure.ts';
import { groupBy, groupByEach, maxBy, share, sum } from '../../text/tally.ts';
import { baseName, type Command, isFlag } from '../actions/command.ts';
import { isOneOff } from '../actions/values.ts';
import { type Seen, sessionsOf } from '../evidence.ts';
import { freeName, gapName } from './gap-name.ts';

const FEWEST_SESSIONS = 3;
const USUAL_FLAG = 0.4;
const USUAL_VALUE = 0.5;
const ALL_BUT_ALWAYS = 0.9;
const MOST_USES = 80;
/** Flags that switch a safeguard off are no default unless they are all but always given. */
const FORCING = /^--(force|no-verify|hard|amend)/;

interface CommandUse extends Seen {
  command: Command;
}

/** A place in a command where the value varies, with the value that each run had there. */
export interface Gap extends Slot {
  /** Where it is a list of files, `value` is the first of them. */
  values: (Seen & { value: string; rest: string[] })[];
}

interface Token {
  word: string;
  kind: 'flag' | 'subcommand' | 'value';
  /** What a value is for, as far as the line shows: the flag before it, its `name=`, or nothing. */
  label: string;
}

interface TokenisedUse extends CommandUse {
  tokens: Token[];
}

/**
 * Writes the command that stands for all the uses of one action. It starts from a real one, so
 * that its flags fit together. Then rare flags go, and values that vary become gaps.
 */
export function shellTemplate(allUses: readonly CommandUse[]): (string | Gap)[] {
  const uses = allUses.slice(-MOST_USES).map((use) => ({ ...use, tokens: tokensOf(use.command) }));
  const { isUsual, typicality } = habitsOf(uses);
  const typical = maxBy(usualSpelling(uses).toReversed(), typicality);
  if (!typical) return [];

  const tokens = withoutRareFlags(typical.tokens, isUsual);
  // A list of files is one gap, even if one of them is often in it.
  const hasOpenList = tokens.some((token) => isPathOperand(token) && !isUsual(token));
  const words = headOf(typical.command);
  const slots = new Map<string, string>();
  for (const token of tokens) {
    const followsGap = typeof words.at(-1) !== 'string';
    if (isUsual(token) && !(hasOpenList && isPathOperand(token))) words.push(token.word);
    else if (token.label || !followsGap) {
      // `--old <name> --new <name>` would give both flags one value.
      const gap = gapOf(token, typical.command, uses, isUsual);
      const slot = slots.get(token.label) ?? freeName(gap.slot, new Set(slots.values()));
      slots.set(token.label, slot);
      words.push({ ...gap, slot });
    }
  }
  return words;
}

function habitsOf(uses: TokenisedUse[]) {
  const byWord = groupByEach(uses, ({ tokens }) => new Set(tokens.map(({ word }) => word)));
  const byLabel = groupByEach(
    uses,
    ({ tokens }) => new Set(valuesIn(tokens).map((it) => it.label)),
  );
  const frequency = ({ word }: Token) => (byWord.get(word)?.length ?? 0) / uses.length;
  const enough = Math.min(FEWEST_SESSIONS, sessionsOf(uses));

  function isUsual(token: Token): boolean {
    const { word, kind, label } = token;
    if (kind === 'subcommand') return true;
    const having = byWord.get(word) ?? [];
    if (sessionsOf(having) < enough) return false;
    if (kind === 'flag')
      return frequency(token) >= (FORCING.test(word) ? ALL_BUT_ALWAYS : USUAL_FLAG);
    const isSteady = having.length >= USUAL_VALUE * (byLabel.get(label)?.length ?? 0);
    const isPlain = word.split(' ').length <= 4 && !isOneOff(word);
    return isSteady && isPlain && !isChosenByRequest(token, uses);
  }

  /** Usual words count for a use, rare flags against it, and an operand as most uses have one. */
  function typicality({ tokens }: TokenisedUse): number {
    const worth = (token: Token) =>
      Math.max(frequency(token) - USUAL_FLAG, token.kind === 'flag' ? -1 : 0);
    const hasOperand = valuesIn(tokens).some(({ label }) => label === '');
    const withOperand = (byLabel.get('')?.length ?? 0) / uses.length;
    return sum(tokens, worth) + (hasOperand ? withOperand - 0.5 : 0);
  }

  return { isUsual, typicality };
}

/** With "deploy to staging" and "release to production", neither target is the usual one. */
function isChosenByRequest({ word, label }: Token, uses: TokenisedUse[]): boolean {
  const choiceIn = ({ tokens }: TokenisedUse) => {
    const values = valuesIn(tokens).filter((token) => token.label === label);
    return values.some((token) => token.word === word) ? word : values[0]?.word;
  };
  const habitual = [...groupBy(uses, choiceIn)].filter(
    ([value, having]) => value && sessionsOf(having) >= FEWEST_SESSIONS,
  );
  const isAskedFor = (value: string, having: TokenisedUse[]) => {
    const name = (label.endsWith('=') ? value.slice(label.length) : value).toLowerCase();
    return share(having, ({ episode }) => episode.request.toLowerCase().includes(name)) > 0.5;
  };
  return habitual.length > 1 && habitual.some(([value = '', having]) => isAskedFor(value, having));
}

const valuesIn = (tokens: Token[]) => tokens.filter(({ kind }) => kind === 'value');
const isPathOperand = ({ kind, label, word }: Token) =>
  kind === 'value' && !label && /[/.]/.test(word);

/** The word after a flag goes with it, unless it is a path and the line has no other operand. */
function withoutRareFlags(tokens: Token[], isUsual: (token: Token) => boolean): Token[] {
  const isRare = (token?: Token) => token?.kind === 'flag' && !isUsual(token);
  const hasOperand = valuesIn(tokens).some(({ label }) => !label);
  return tokens.flatMap((token, i) => {
    if (token.kind !== 'value' || !isRare(tokens[i - 1])) return isRare(token) ? [] : token;
    return !hasOperand && token.word.includes('/') ? { ...token, label: '' } : [];
  });
}

function gapOf(
  { label }: Token,
  command: Command,
  uses: TokenisedUse[],
  isUsual: (token: Token) => boolean,
): Gap {
  const prefix = label.endsWith('=') ? label : undefined;
  const values = uses.flatMap(({ episode, tokens }) => {
    const labelled = valuesIn(tokens).filter((token) => token.label === label);
    // In `git push origin BRANCH`, the gap is not the first operand.
    const same = labelled.find((token) => !isUsual(token)) ?? labelled[0];
    if (!same) return [];
    return { episode, value: same.word.slice(prefix?.length), rest: pathsAfter(same, tokens) };
  });
  const texts = values.map(({ value }) => value);
  return { slot: gapName(label, command, texts), prefix, values };
}

function pathsAfter(first: Token, tokens: Token[]): string[] {
  const later = tokens.slice(tokens.indexOf(first) + 1);
  const end = later.findIndex((token) => !isPathOperand(token));
  return (end < 0 ? later : later.slice(0, end)).map(({ word }) => word);
}

/** The uses that start the commonest way: with the same wrapper, or with none. */
function usualSpelling(uses: TokenisedUse[]): TokenisedUse[] {
  const spelling = ({ command }: CommandUse) =>
    [...command.wrapper, baseName(command.program), ...command.subcommands].join(' ');
  return maxBy(groupBy(uses, spelling).values(), (group) => group.length) ?? [];
}

function headOf({ wrapper, program }: Command): (string | Gap)[] {
  const wrapping = wrapper.map((word) => {
    const prefix = /^\w+=/.exec(word)?.[0];
    return isOneOff(word) ? { slot: prefix?.slice(0, -1) ?? 'value', prefix, values: [] } : word;
  });
  const name = isOneOff(program) ? { slot: `path-to-${baseName(program)}`, values: [] } : program;
  return [...wrapping, name];
}

function tokensOf({ args, subcommands }: Command): Token[] {
  return args.map((word, i): Token => {
    const name = /^[\w-]+=/.exec(word)?.[0];
    if (name) return { word, kind: 'value', label: name };
    if (isFlag(word) || word === '--') return { word, kind: 'flag', label: '' };
    if (subcommands.includes(word)) return { word, kind: 'subcommand', label: '' };
    const before = args[i - 1] ?? '';
    return { word, kind: 'value', label: isFlag(before) && !before.includes('=') ? before : '' };
  });
}
