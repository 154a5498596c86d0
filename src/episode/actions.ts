import { posix } from 'node:path';
import { startOf } from '../text/excerpt.ts';
import { literally } from '../text/patterns.ts';
import { maskHome } from '../text/private.ts';
import { REDACTED } from '../text/redact.ts';
import { READS_SECRET } from '../text/secrets/by-command.ts';
import type { ShellUse, ToolUse } from './entry.ts';
import type { Action, FileAction, ShellAction, SkillAction, ToolAction } from './episode.ts';
import { normalizePath } from './paths.ts';
import { scrubArguments, scrubWord, scrubWords } from './scrub.ts';
import { splitShell } from './shell.ts';

/** Rewrites the paths in a redacted text to be relative to the workplace. */
export type Relative = (text: string) => string;

const MAX_ACTIONS = 100;
const PATH_LENGTH = 400;
const ABSOLUTE = /^(?:[/\\~$]|[a-z]:)/i;
const SKILL_FILE = /(?:^|[/\\])([\w.:-]+)[/\\]SKILL\.md$/;
const FILE_VIEWERS = new Set(['cat', 'sed', 'head', 'nl', 'bat', 'less', 'type', 'Get-Content']);
/** A tool of Wonted's own MCP server, as the hosts name it. */
const OWN_TOOL = /^(?:mcp__(?:plugin_wonted_)?wonted__|wonted_)(\w+)$/;

export function relativeTo(folder: string | undefined): Relative {
  const root = maskHome(normalizePath(folder ?? '/'));
  if (root === '/' || root === '~') return (text) => text;
  const names = root.split('/').map(literally);
  // Git Bash writes `D:` as `/d`, and WSL as `/mnt/d`.
  if (/^[A-Z]:/.test(root)) names[0] = `(?:${names[0]}|(?:/mnt)?/${root[0]})`;
  const end = /(?:[/\\](?=[^\s"'])|([/\\]?(?![^\s"':;,)])))/.source;
  const pattern = new RegExp(`(?<![\\w./~-])${names.join('[/\\\\]')}${end}`, 'gi');
  const name = root.slice(root.lastIndexOf('/') + 1);
  return (text) => {
    if (!text.includes(name)) return text;
    return text.replace(pattern, (_, itself?: string) => (itself === undefined ? '' : '.'));
  };
}

/** What a tool was used for, in the form that is stored. */
export function actionsOf(use: ToolUse, relative: Relative): Action[] {
  switch (use.kind) {
    case 'shell':
      return lineActions(use, relative);
    case 'skill':
      return [{ ...use, name: startOf(use.name, 100), args: relative(startOf(use.args, 400)) }];
    case 'tool':
      return toolActions(use, relative);
    default:
      return [fileAction(use, relative)];
  }
}

export function pathOf(path: string, relative: Relative): string {
  return relative(startOf(normalizePath(path), PATH_LENGTH)).replace(/^\.\//, '');
}

function toolActions(use: ToolAction, relative: Relative): Action[] {
  const own = OWN_TOOL.exec(use.name)?.[1];
  if (own) {
    const { name } = use.args;
    const isLoad = own === 'read_skill' && typeof name === 'string';
    return isLoad ? actionsOf({ kind: 'skill', name, args: '' }, relative) : [];
  }
  return [{ ...use, name: startOf(use.name, 200), args: scrubArguments(use.args, relative) }];
}

function lineActions({ command, cwd }: ShellUse, relative: Relative): Action[] {
  let folder = cwd ? pathOf(cwd, relative) : '.';
  let previous = folder;
  const line = splitShell(command).slice(0, MAX_ACTIONS);
  return line.flatMap((action, index) => {
    if (action.kind !== 'shell') return fileAction(action, relative);
    const [program, ...args] = action.words;
    if (program === 'cd' || program === 'Set-Location') {
      const target = args.find((arg) => !/^-./.test(arg)) ?? '~';
      const next = target === '-' ? previous : folderAfter(folder, target, relative);
      [previous, folder] = [folder, next];
      return [];
    }
    const placed = folder === '.' ? action : { ...action, folder };
    return commandActions(withoutPipedSecret(placed, line[index + 1]), relative);
  });
}

function folderAfter(folder: string, target: string, relative: Relative): string {
  const path = pathOf(target, relative);
  return ABSOLUTE.test(target) ? path : posix.join(folder, path);
}

function commandActions(action: ShellAction, relative: Relative): Action[] {
  const [program = ''] = action.words;
  const onlyViews = FILE_VIEWERS.has(program) && !action.words.includes('-i');
  const skills = onlyViews ? action.words.flatMap((word) => skillAt(word) ?? []) : [];
  if (skills.length > 0) return skills;
  const scrubbed = { ...action, words: scrubWords(action.words).map(relative) };
  if (action.env) scrubbed.env = action.env.map((pair) => relative(scrubWord(pair)));
  return [scrubbed];
}

/** `echo SECRET | docker login --password-stdin` */
function withoutPipedSecret(action: ShellAction, next: Action | undefined): ShellAction {
  const [program = '', ...args] = action.words;
  if (next?.kind !== 'shell' || !next.piped || !/^(?:echo|printf)$/.test(program)) return action;
  if (!READS_SECRET.test(next.words.join(' '))) return action;
  return {
    ...action,
    words: [program, ...args.map((arg) => (/^[$-]/.test(arg) ? arg : REDACTED))],
  };
}

function fileAction({ kind, path }: FileAction, relative: Relative): Action {
  if (!path) return { kind };
  return (kind === 'read' && skillAt(path)) || { kind, path: pathOf(path, relative) };
}

function skillAt(path: string): SkillAction | undefined {
  const name = path.endsWith('SKILL.md') ? SKILL_FILE.exec(path.slice(-200))?.[1] : undefined;
  return name && name !== '.' && name !== '..' ? { kind: 'skill', name, args: '' } : undefined;
}
