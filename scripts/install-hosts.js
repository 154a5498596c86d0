// Installs the real agent programs that test/hosts drives, each from its makers' own package.
// They stay apart from this package's dependencies, and no install script of theirs is run.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHOSEN, folderOf, PROGRAMS } from '../test/hosts/support/programs.js';

const run = (program, ...args) => execFileSync(program, args, { stdio: ['ignore', 2, 2] });

function install({ npm, pip }, folder) {
  if (npm) {
    run('npm', 'install', '--prefix', folder, '--ignore-scripts', '--loglevel=error', ...npm);
    return;
  }
  run('python3', '-m', 'venv', folder);
  run(join(folder, 'bin/pip'), 'install', '--quiet', '--disable-pip-version-check', ...pip);
}

if (process.platform !== 'linux') {
  console.error('The host tests need Linux: they keep each host in a network namespace.');
  process.exit(1);
}

for (const name of CHOSEN) {
  const folder = folderOf(name);
  const stamp = join(folder, 'installed');
  const packages = (PROGRAMS[name].npm ?? PROGRAMS[name].pip).join(' ');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === packages) continue;

  console.error(`Installing ${packages}…`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  install(PROGRAMS[name], folder);
  writeFileSync(stamp, packages);
}
