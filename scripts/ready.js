// Installs and builds, where that is out of date. It runs first, so it needs nothing but Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const isOlder = (result, sources) => sources.some((path) => changedAt(result) < changedAt(path));

// The settings of a global install reach this script, and would make its own install global too.
const GLOBAL_SETTING = /^npm_config_(global|location|prefix|allow_scripts)$/i;
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !GLOBAL_SETTING.test(name)),
);

function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Says what it does in one line, and more only if that fails. */
function step(message, command) {
  console.error(message);
  const { status, stdout, stderr } = spawnSync(command, { shell: true, encoding: 'utf8', env });
  if (status !== 0) fail(`${command} failed:\n${stdout}${stderr}`);
}

/** Installing globally from git, npm links to its temporary clone, and then deletes that. */
function wouldLeaveDeadLink() {
  const { npm_config_global: global, npm_config_install_links: copies } = process.env;
  return global === 'true' && copies !== 'true' && process.cwd().includes('_cacache');
}

if (process.env.npm_lifecycle_event !== 'prepare') {
  if (isOlder('node_modules/.package-lock.json', ['package-lock.json'])) {
    step('Installing (a few minutes, if SQLite has to be compiled)…', 'npm install --include=dev');
  }
} else if (!existsSync('node_modules/tsdown')) {
  if (wouldLeaveDeadLink()) fail('To install Wonted globally from git, add --install-links.');
  step('Installing the build tools…', 'npm install --include=dev --ignore-scripts');
}

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((path) => join(folder, path));
const sources = ['src', 'web', 'scripts'].flatMap(filesIn);
const settings = ['package.json', 'package-lock.json', 'tsdown.config.ts'];
// The pages are built last.
if (isOlder('dist/web/index.html', [...sources, ...settings])) step('Building…', 'npm run build');
