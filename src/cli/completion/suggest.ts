import type { Argument, Command, Option } from 'commander';
import { withWonted } from '../define.ts';

export interface Suggestion {
  word: string;
  about: string;
}

/** Where the words typed so far have led. */
interface Position {
  command: Command;
  operands: number;
  /** The option whose value is due. */
  option?: Option;
  home?: string;
}

/** What may stand for the last word, as the commands' own definitions have it. */
export async function suggest(program: Command, words: string[]): Promise<Suggestion[]> {
  const typed = words.at(-1) ?? '';
  const earlier = words.slice(0, -1).flatMap(withValueApart);
  const position = earlier.reduce(advance, { command: program, operands: 0 });
  if (position.home) program.parseOptions(['--home', position.home]);
  const suggestions = typed.startsWith('-')
    ? optionsOf(position.command).map((it) => ({ word: it.long ?? '', about: it.description }))
    : await wordsAt(position);
  return suggestions.filter(({ word }) => word.startsWith(typed));
}

/** zsh and fish pass --name=value as one word. */
const withValueApart = (word: string) => /^(--[\w-]+)=(.*)$/.exec(word)?.slice(1) ?? word;

function advance(position: Position, word: string): Position {
  const { command, operands, option, home } = position;
  // bash makes three words of --name=value. What follows `help` is a command again.
  if (word === '=' || (word === 'help' && command.commands.length > 0)) return position;
  if (word.startsWith('-')) {
    const named = optionsOf(command).find((it) => it.long === word || it.short === word);
    return { ...position, option: named?.required || named?.optional ? named : undefined };
  }
  if (option) return { command, operands, home: option.long === '--home' ? word : home };
  const inner = command.commands.find((it) => it.name() === word);
  return inner ? { command: inner, operands: 0, home } : { command, operands: operands + 1, home };
}

function optionsOf(command: Command): Option[] {
  const help = command.createHelp();
  return [...help.visibleOptions(command), ...help.visibleGlobalOptions(command)];
}

async function wordsAt({ command, operands, option }: Position): Promise<Suggestion[]> {
  if (option) return valuesOf(option, /(?<=[<[])\w+/.exec(option.flags)?.[0], command);
  const argument = command.registeredArguments[operands];
  if (argument) return valuesOf(argument, argument.name(), command);
  if (operands > 0) return [];
  const inner = command.createHelp().visibleCommands(command);
  return inner.map((it) => ({ word: it.name(), about: it.description() }));
}

async function valuesOf(
  { argChoices, description }: Argument | Option,
  placeholder: string | undefined,
  command: Command,
): Promise<Suggestion[]> {
  if (argChoices) return argChoices.map((word) => ({ word, about: '' }));
  if ((placeholder === 'name' || placeholder === 'skill') && description.includes('skill')) {
    const skills = await withWonted((wonted) => wonted.list());
    return skills.map(({ name, state, kind }) => ({ word: name, about: `${state} ${kind}` }));
  }
  if (placeholder === 'host') {
    const { HOSTS } = await import('../../hosts/hosts.ts');
    return HOSTS.map(({ name, title }) => ({ word: name, about: title }));
  }
  if (placeholder === 'key' && command.name() === 'config') {
    const { SETTING_KEYS } = await import('../../library/setting-definitions.ts');
    return SETTING_KEYS.map((word) => ({ word, about: '' }));
  }
  return [];
}
