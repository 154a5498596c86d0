// With arguments, this is the real command line. Without, it is a tour in a scratch home.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const CLI = resolve('dist/cli.cjs');
const TOUR = [
  ['learn', 'examples', '--yes'],
  ['recall', 'open a PR for this', '--cwd', '/home/user/code/storefront'],
  ['recall', '发个新版本', '--cwd', '/home/user/code/jizhang'],
];

function wonted(args, options) {
  return spawnSync(process.execPath, [CLI, ...args], { stdio: 'inherit', ...options }).status ?? 1;
}

function tour(home) {
  for (const args of TOUR) {
    const typed = args.map((word) => (word.includes(' ') ? `"${word}"` : word));
    console.log(`\n$ wonted ${typed.join(' ')}\n`);
    const status = wonted(args, { env: { ...process.env, WONTED_HOME: home } });
    if (status !== 0) return status;
  }
  console.log('\nThat was the example history. To learn from your own: npm start -- learn');
  return 0;
}

const args = process.argv.slice(2);
if (args.length > 0) {
  // npm moves to the package's folder, but paths are meant from where the user stands.
  process.exitCode = wonted(args, { cwd: process.env.INIT_CWD });
} else {
  const home = mkdtempSync(join(tmpdir(), 'wonted-tour-'));
  process.exitCode = tour(home);
  rmSync(home, { recursive: true });
}
