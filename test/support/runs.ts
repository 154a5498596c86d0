import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { openHome, writeFiles } from './library.ts';
import { scratch } from './scratch.ts';

export const APPROVING = { approval: () => true };

/** A folder for `wonted add`, from the `wonted.yaml` of each skill. */
export function procedures(texts) {
  const files = Object.entries(texts).map(([name, text]) => [
    `${name}/wonted.yaml`,
    `description: A test.\n${text}`,
  ]);
  return writeFiles(scratch(), Object.fromEntries(files));
}

/** A home with these skills, and a `run` that approves each version. */
export async function homeWith(texts, options = {}) {
  const wonted = await openHome(options);
  const { problems } = await wonted.add([procedures(texts)]);
  if (problems.length > 0) throw new Error(problems[0].cause);
  const cwd = scratch();
  const run = (name, more = {}) =>
    wonted.run(name, { cwd, ...more, ask: { ...APPROVING, ...more.ask } });
  const rewrite = (name, text) =>
    writeFiles(join(wonted.home, 'skills', name), {
      'wonted.yaml': `description: A test.\n${text}`,
    });
  return { wonted, run, rewrite, cwd };
}

/** A repository with one commit on `main`, which tracks a remote in a folder. */
export function repository() {
  const [cwd, remote] = [realpathSync(scratch()), realpathSync(scratch())];
  const git = (...args) => execFileSync('git', args, { cwd, encoding: 'utf8' }).trim();
  git('init', '-q', '--bare', remote);
  git('init', '-q', '-b', 'main');
  git('config', 'user.name', 'Test');
  git('config', 'user.email', 'test@example.com');
  git('commit', '-q', '--allow-empty', '-m', 'Start');
  git('remote', 'add', 'origin', remote);
  git('push', '-q', '-u', 'origin', 'main');
  return {
    cwd,
    remote,
    git,
    pushed: (ref = 'main') => git('-C', remote, 'log', '-1', '--format=%s', ref),
  };
}

/** A shell script that stands in for a program, first on a `PATH`. It may write to `$0.log`. */
export function standIn(name, script) {
  const folder = writeFiles(scratch(), { [name]: `#!/bin/sh\n${script}\n` });
  const logFile = join(folder, `${name}.log`);
  chmodSync(join(folder, name), 0o755);
  const log = () => (existsSync(logFile) ? readFileSync(logFile, 'utf8') : '');
  return { PATH: folder + delimiter + process.env.PATH, folder, log };
}

export const fakeMail = (more = '') =>
  standIn('mail', `{ echo "TO $3"; cat; echo; } >> "$0.log"; ${more}`);
