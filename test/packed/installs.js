import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { scratch } from '../support/scratch.ts';

export const ROOT = join(import.meta.dirname, '../..');
const NOT_SOURCE = ['.git', '.hosts', 'node_modules', 'dist'];

/** What `npm run` adds would lead back to the checkout. */
const PATH = process.env.PATH.split(delimiter).filter((it) => !it.includes('node_modules'));
export const pathWith = (...folders) => [...folders, ...PATH].join(delimiter);

/** Runs npm as a user of the Node in this folder would. */
function npm(node, cwd, ...args) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^npm_(?!config_)|^npm_config_(\w*prefix|allow_scripts)$/i.test(name),
  );
  // Where SQLite has to be compiled, leaving it unoptimized saves minutes.
  const quickly = { CFLAGS: '-O0', CXXFLAGS: '-O0', JOBS: 'max' };
  const env = { ...Object.fromEntries(inherited), ...quickly, PATH: pathWith(node) };
  const { status, stdout, stderr } = spawnSync('npm', args, { cwd, env, encoding: 'utf8' });
  if (status !== 0) throw new Error(`npm ${args.join(' ')} failed:\n${stdout}${stderr}`);
  return stdout;
}

/** The build is there already. */
export function packTarball(node) {
  const folder = scratch();
  const name = npm(
    node,
    ROOT,
    'pack',
    '--ignore-scripts',
    '--silent',
    '--pack-destination',
    folder,
  );
  return join(folder, name.trim());
}

/** A repository of the working tree, with what is not yet committed. */
export function gitUrl() {
  const folder = scratch();
  cpSync(ROOT, folder, { recursive: true, filter: (it) => !NOT_SOURCE.includes(basename(it)) });
  const author = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com'];
  for (const args of [['init'], ['add', '.'], [...author, 'commit', '--message', 'All']]) {
    execFileSync('git', args, { cwd: folder, stdio: 'pipe' });
  }
  return `git+${pathToFileURL(folder)}`;
}

export function awkwardFolder() {
  const folder = join(scratch(), 'my tools 工具');
  mkdirSync(folder);
  return folder;
}

// Each way gives the folder with the binary, and one from which `wonted` can be imported.

export function installGlobally(node, ...args) {
  const prefix = awkwardFolder();
  npm(node, scratch(), 'install', '--global', '--prefix', prefix, ...args);
  return { bin: join(prefix, 'bin'), project: join(prefix, 'lib') };
}

export function installLocally(node, source) {
  const project = awkwardFolder();
  writeFileSync(join(project, 'package.json'), '{ "private": true }');
  npm(node, project, 'install', source);
  return { bin: join(project, 'node_modules/.bin'), project };
}
