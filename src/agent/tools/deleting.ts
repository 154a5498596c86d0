import { basename } from 'node:path';
import { splitShell } from '../../episode/shell.ts';

const REMOVERS = new Set(['rm', 'shred', 'unlink']);
/** These start a program that is named among their arguments. */
const STARTERS = new Set(['command', 'env', 'exec', 'find', 'nice', 'sudo', 'timeout', 'xargs']);

/** Git's commands that discard work, each with the argument that makes it do so. */
const GIT_DISCARDS = new Map([
  ['branch', /^-[a-z]*D/],
  ['checkout', /^(--|\.|-f|--force)$/],
  ['reset', /^--hard$/],
  ['rm', /^(-[a-z]*f[a-z]*|--force)$/],
  ['stash', /^(drop|clear)$/],
  ['switch', /^(-f|--force|--discard-changes)$/],
]);

/** Whether a shell line plainly deletes files or uncommitted work. A script may do so unseen. */
export function deletes(line: string): boolean {
  return splitShell(line).some((action) => action.kind === 'shell' && isDeletion(action.words));
}

function isDeletion([path = '', ...args]: string[]): boolean {
  const program = basename(path);
  if (program === 'git') return discardsWork(args);
  if (program === 'find' && args.includes('-delete')) return true;
  const programs = STARTERS.has(program) ? args.map((word) => basename(word)) : [program];
  return programs.some((name) => REMOVERS.has(name));
}

function discardsWork(args: string[]): boolean {
  const isCommand = (word: string, at: number) =>
    !word.startsWith('-') && !['-C', '-c'].includes(args[at - 1] ?? '');
  const [command = '', ...rest] = args.slice(args.findIndex(isCommand));
  const has = (argument: RegExp) => rest.some((word) => argument.test(word));
  if (command === 'clean') return !has(/^(-[a-z]*n|--dry-run)/);
  if (command === 'restore') return !has(/^(-S|--staged)$/) || has(/^(-W|--worktree)$/);
  const discarding = GIT_DISCARDS.get(command);
  return discarding !== undefined && has(discarding);
}
