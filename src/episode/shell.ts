import type { Command, Redirection, SyntaxNode, Word, WordPart } from 'unbash';
import { forEachChild, parse } from 'unbash';
import type { FileAction, ShellAction } from './episode.ts';

type LineAction = ShellAction | FileAction;

const MAX_DEPTH = 3;
const MAX_SUBSTITUTIONS = 200;
const SHELL = /(?:^|[/\\])(?:ba|z|da|k)?sh(?:\.exe)?$/;
const POWERSHELL = /(?:^|[/\\])(?:powershell|pwsh)(?:\.exe)?$/i;
const WRITES = new Set(['>', '>>', '>|', '&>', '&>>']);
/** A line with no syntax but spaces, which needs no parser. */
const PLAIN_LINE = /^(?!time )[\w./-]+(?: [\w./:=@,+%-]+)*$/;

/**
 * The commands of a shell line in order, and the files that it writes by redirection.
 * What runs inside `$(…)` only makes an argument, and is left in it. Nothing is redacted yet.
 */
export function splitShell(command: string | string[], depth = 0): LineAction[] {
  if (typeof command !== 'string') return actionsOfWords({ kind: 'shell', words: command }, depth);
  if (command.length <= 1000 && PLAIN_LINE.test(command)) {
    return splitShell(command.split(' '), depth);
  }
  const actions: LineAction[] = [];

  function visit(node: SyntaxNode, piped: boolean): void {
    if (node.type === 'Command') {
      for (const action of actionsOfCommand(node, piped, depth)) actions.push(action);
    } else if (node.type === 'Pipeline') {
      for (const [index, stage] of node.commands.entries()) visit(stage, piped || index > 0);
    } else if (node.type === 'Redirected') {
      visit(node.command, piped);
      actions.push(...filesWritten(node.redirects));
    } else if (node.type !== 'Word' && node.type !== 'Function') {
      forEachChild(node, (child) => visit(child, piped && node.type === 'Subshell'));
    }
  }

  // The parser rescans each level of nested substitutions, so a line is cut where they pile up.
  visit(parse(command.split('$(', MAX_SUBSTITUTIONS).join('$(')), false);
  return actions;
}

function actionsOfCommand(command: Command, piped: boolean, depth: number): LineAction[] {
  const written = filesWritten(command.redirects);
  if (!command.name) return written;
  const args = command.args.map((arg) => (arg.type === 'Word' ? textOf(arg) : assignment(arg)));
  const action: ShellAction = { kind: 'shell', words: [textOf(command.name), ...args] };
  const env = command.prefix.flatMap((item) =>
    item.type === 'Assignment' ? assignment(item) : [],
  );
  if (env.length > 0) action.env = env;
  if (piped) action.piped = true;
  return [...actionsOfWords(action, depth), ...written];
}

function actionsOfWords(action: ShellAction, depth: number): LineAction[] {
  if (action.words.length === 0) return [];
  const script = depth < MAX_DEPTH ? scriptIn(action.words) : undefined;
  return script === undefined ? [action] : splitShell(script, depth + 1);
}

/** The script of `bash -c SCRIPT`. */
function scriptIn(words: string[]): string | undefined {
  const [program = ''] = words;
  if (!SHELL.test(program) && !POWERSHELL.test(program)) return undefined;
  const at = words.findIndex((word) => /^-(?:[a-z]{0,4}c|Command)$/.test(word));
  const onlyOptionsBefore = words.slice(1, at).every((word) => word.startsWith('-'));
  return at > 0 && onlyOptionsBefore ? words[at + 1] : undefined;
}

function filesWritten(redirects: readonly Redirection[]): FileAction[] {
  return redirects.flatMap((redirect) => {
    if (redirect.type !== 'Redirect' || !WRITES.has(redirect.operator)) return [];
    const path = redirect.target?.value;
    return path && !/^\/dev\/|^(?:nul|\$null)$/i.test(path) ? [{ kind: 'edit', path }] : [];
  });
}

function assignment({ name, value, text }: Extract<SyntaxNode, { type: 'Assignment' }>): string {
  return value.type === 'Word' ? `${name}=${textOf(value)}` : text;
}

function textOf(word: Word): string {
  if (!word.text.includes('<<') || !word.parts) return word.value;
  return word.parts.map(textOfPart).join('');
}

function textOfPart(part: WordPart): string {
  if (part.type === 'DoubleQuoted') return part.parts.map(textOfPart).join('');
  if (part.type !== 'CommandExpansion') return 'value' in part ? part.value : part.text;
  const command = part.script?.commands[0]?.command;
  const isCat = command?.type === 'Command' && command.name?.text === 'cat';
  const heredoc = isCat ? command.redirects.find((item) => item.type === 'HereDoc') : undefined;
  return heredoc ? heredoc.body.text.trimEnd() : part.text;
}
