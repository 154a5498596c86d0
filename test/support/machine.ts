import { lstatSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { newCli } from './cli.ts';
import { writeFiles } from './library.ts';
import { scratch } from './scratch.ts';

/** A user's home with these host folders and files, and the command line that runs in it. */
export function newMachine(folders, files = {}, variables = {}) {
  const home = join(scratch(), "Jo's home");
  for (const folder of ['', ...folders]) mkdirSync(join(home, folder), { recursive: true });
  writeFiles(home, files);
  const WONTED_HOME = join(scratch(), 'wonted state');
  const cli = newCli({ HOME: home, USERPROFILE: home, WONTED_HOME, ...variables });
  const at = (path) => join(home, path);
  const read = (path) => readFileSync(at(path), 'utf8');
  const write = (more) => writeFiles(home, more);
  return { ...cli, home, at, read, write, snapshot: () => snapshot(home) };
}

/** Every path under a folder, with each file's mode and bytes. */
export function snapshot(folder) {
  const describe = (path) => {
    const stats = lstatSync(join(folder, path));
    return [path, stats.isFile() ? [stats.mode, readFileSync(join(folder, path), 'latin1')] : null];
  };
  return Object.fromEntries(readdirSync(folder, { recursive: true }).map(describe));
}

export const ALL_HOSTS = [
  '.claude',
  '.codex',
  '.hermes',
  '.gemini',
  '.config/opencode',
  '.pi/agent',
  '.cursor',
];
