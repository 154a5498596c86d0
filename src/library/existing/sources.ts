import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { SkillPlaces, UserPlaces } from '../../hosts/host.ts';
import { HOSTS } from '../../hosts/hosts.ts';
import { type Problem, problemOf } from '../../hosts/problem.ts';
import { isCommandFile, POLICY_FILE, skillFileName } from '../../skill/files.ts';
import type { StoredProject } from '../../store/projects.ts';
import { NO_PROJECT } from '../../store/tables.ts';

/** A skill or a slash command that the user has in one of their hosts. */
export interface Source {
  /** A skill's folder, or a command's file. */
  path: string;
  /** The file that holds its text. */
  file: string;
  /** Its `POLICY_FILE`, if it has one. */
  policy?: string;
  project: string;
  stamp: string;
}

export interface Search {
  sources: Map<string, Source>;
  problems: Problem[];
  /** What has been met, so that a skill which is linked or copied is found once. */
  seen: Set<string>;
}

/** Hosts sort skills and commands into a level or two of folders. */
const MAX_DEPTH = 3;

/** Reads no file's text. `ours` are the folders that Wonted itself has filled. */
export function findSources(user: UserPlaces, projects: StoredProject[], ours: string[]): Search {
  const search: Search = { sources: new Map(), problems: [], seen: new Set(ours) };
  const scopes = [
    { project: NO_PROJECT, root: undefined },
    ...projects.flatMap(({ id, folders }) => folders.map((root) => ({ project: id, root }))),
  ];
  for (const { project, root } of scopes) {
    if (root !== undefined && !existsSync(root)) continue;
    for (const host of HOSTS) searchPlaces(search, host.skillPlaces(user, root), project);
  }
  return search;
}

function searchPlaces(search: Search, places: SkillPlaces, project: string): void {
  function visit(path: string, holds: 'skills' | 'commands', depth: number): void {
    try {
      if (!existsSync(path) || !isNew(search.seen, realpathSync.native(path))) return;
      if (!statSync(path).isDirectory()) {
        if (holds === 'commands' && isCommandFile(path)) keep(path, path);
        return;
      }
      const names = readdirSync(path).filter((it) => !it.startsWith('.') && it !== 'node_modules');
      const skillFile = depth > 0 && skillFileName(names);
      if (skillFile) keep(path, join(path, skillFile));
      else if (depth < MAX_DEPTH) {
        for (const name of names.sort()) visit(join(path, name), holds, depth + 1);
      }
    } catch (error) {
      search.problems.push(problemOf(path, error));
    }
  }

  function keep(path: string, file: string): void {
    const { size } = statSync(file);
    // Several hosts, or several worktrees, often hold copies of one skill.
    if (!isNew(search.seen, `${project} ${basename(path)} ${size}`)) return;
    const policy = existsSync(join(path, POLICY_FILE)) ? join(path, POLICY_FILE) : undefined;
    const stamp = (policy ? [file, policy] : [file]).map(stampOfFile).join(' ');
    search.sources.set(path, { path, file, policy, project, stamp });
  }

  for (const holds of ['skills', 'commands'] as const) {
    const inPlugins = (places.plugins ?? []).map((plugin) => join(plugin, holds));
    for (const folder of [...(places[holds] ?? []), ...inPlugins]) visit(folder, holds, 0);
  }
}

function stampOfFile(path: string): string {
  const { size, mtimeMs } = statSync(path);
  return `${size} ${mtimeMs}`;
}

function isNew(seen: Set<string>, key: string): boolean {
  if (seen.has(key)) return false;
  seen.add(key);
  return true;
}
