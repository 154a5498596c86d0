import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { objectOf, objectsOf, parseOrUndefined } from '../hosts/json.ts';
import { PRIVATE, readOwn, withFolder } from '../store/own-files.ts';
import { isRunning, replaceFile } from '../store/replace-file.ts';
import { createOnce, hookPath } from './files.ts';
import { removeOldSessions } from './session.ts';
import { curatesInBackground } from './settings.ts';

// A turn's end leaves the mark `due`, and starts a learner if it gets the lock. The learner looks
// for the mark again after it has let go of the lock, so no turn falls between the two.

/** `hook/last-learn.json`. */
export interface LastLearn {
  at: string;
  ms: number;
  ok: boolean;
  error?: string;
  episodes?: number;
  changes?: number;
  problems?: number;
}

/** How to run this program again. */
export interface Program {
  home: string;
  script: string;
  env: NodeJS.ProcessEnv;
}

/** Also gives the host time to finish writing its transcript. */
const DEBOUNCE_MS = 2000;
const TIME_LIMIT_MS = 5 * 60_000;
const LOCK_LIFE_MS = TIME_LIMIT_MS + 60_000;
const CURATION_GAP_MS = 24 * 60 * 60_000;
const ERROR_LENGTH = 500;

// Imported at the top, it would be loaded for every prompt.
const childProcess = () => process.getBuiltinModule('node:child_process');

const duePath = (home: string) => hookPath(home, 'learn.due');
const lockPath = (home: string) => hookPath(home, 'learn.lock');

export function learnSoon({ home, script, env }: Program): void {
  writeFileSync(withFolder(duePath(home)), '', PRIVATE);
  if (!takeLock(home)) return;
  const learner = childProcess().spawn(process.execPath, [script, 'hook', '--learner'], {
    cwd: home,
    env: { ...env, WONTED_HOME: home },
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  learner.on('error', () => rmSync(lockPath(home), { force: true })).unref();
  if (learner.pid) holdLock(home, learner.pid);
}

/** The detached process. It starts with the lock, and ends when nothing more is due. */
export async function runLearner(program: Program): Promise<void> {
  const { home } = program;
  do {
    await new Promise((wake) => setTimeout(wake, DEBOUNCE_MS));
    // The home was removed meanwhile, and a learn would make it again.
    if (!existsSync(lockPath(home))) return;
    rmSync(duePath(home), { force: true });
    replaceFile(withFolder(hookPath(home, 'last-learn.json')), JSON.stringify(learn(program)));
    removeOldSessions(home);
    rmSync(lockPath(home), { force: true });
  } while (existsSync(duePath(home)) && takeLock(home));
}

function learn(program: Program): LastLearn {
  const start = new Date();
  const timeLeft = () => Math.max(start.getTime() + TIME_LIMIT_MS - Date.now(), 1);
  const { stdout, error: failure } = runCommand(program, ['learn', '--catch-up'], timeLeft());
  const error = failure ?? curateIfDue(program, timeLeft());
  const run = { at: start.toISOString(), ms: Date.now() - start.getTime(), ok: !error, error };
  if (failure !== undefined) return run;
  const { episodes, changes, problems } = objectOf(parseOrUndefined(stdout));
  return {
    ...run,
    episodes: Number(episodes),
    changes: objectsOf(changes).length,
    problems: objectsOf(problems).length,
  };
}

/** The mark is set first, so that a model that fails is not tried again at every turn. */
function curateIfDue(program: Program, timeout: number): string | undefined {
  const mark = hookPath(program.home, 'last-curation');
  const last = statSync(mark, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  if (!curatesInBackground(program.home) || distanceTo(last) < CURATION_GAP_MS) return undefined;
  replaceFile(withFolder(mark), '');
  const { error } = runCommand(program, ['curator', 'run'], timeout);
  return error && `curator run: ${error}`;
}

/** In a process of its own, because a timer cannot stop one that is busy. */
function runCommand({ script, env }: Program, args: string[], timeout: number) {
  const { status, error, stdout, stderr } = childProcess().spawnSync(
    process.execPath,
    [script, ...args, '--json'],
    {
      env: { ...env, WONTED_INTERNAL: '1' },
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
      timeout,
      killSignal: 'SIGKILL',
      windowsHide: true,
    },
  );
  if (status === 0) return { stdout };
  return {
    stdout,
    error: error?.message ?? (stderr.trim().slice(-ERROR_LENGTH) || 'it was killed'),
  };
}

function takeLock(home: string): boolean {
  const path = lockPath(home);
  if (isAbandoned(path)) rmSync(path, { force: true });
  if (!createOnce(path, '')) return false;
  holdLock(home, process.pid);
  return true;
}

const holdLock = (home: string, pid: number) =>
  replaceFile(withFolder(lockPath(home)), String(pid));

function isAbandoned(lock: string): boolean {
  const taken = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
  if (taken === undefined) return false;
  if (distanceTo(taken) > LOCK_LIFE_MS) return true;
  const holder = readOwn(lock);
  // It is read again, because a hook hands the lock to its learner and then exits.
  return holder !== '' && !isRunning(Number(holder)) && readOwn(lock) === holder;
}

/** A file's time lies ahead once the clock has been set back. */
const distanceTo = (time: number) => Math.abs(Date.now() - time);
