import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFolder } from '../../../library/package-folder.ts';
import { tryLock } from '../../../store/lock.ts';
import type { Environment } from '../../../text/environment.ts';
import { WontedError } from '../../../text/error.ts';
import { runPython } from './process.ts';

export interface Setup {
  /** Wonted's home, which holds the virtual environment. */
  home: string;
  /** `WONTED_PYTHON` names a Python that has the packages already. */
  env: Environment;
  /** Asked before anything is downloaded. Without it, the answer is no. */
  mayInstall?(question: string): Promise<boolean>;
}

const PYTHONS = ['python3', 'python'];
const IS_RECENT = 'import sys; sys.exit(sys.version_info < (3, 11))';
const PIP_INSTALL = ['-m', 'pip', 'install', '--quiet', '--no-input'];
const PROGRAM = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';
const SIZE = process.platform === 'linux' ? 'about 3 GB, and 6 GB on disk' : 'under 1 GB';

/** The Python package that comes with Wonted. */
export function trainerFolder(): string {
  return join(packageFolder(), 'trainer');
}

/** A Python that has the trainer's packages. They are installed when first needed. */
export async function preparePython({ home, env, mayInstall }: Setup): Promise<string> {
  if (env.WONTED_PYTHON) return env.WONTED_PYTHON;
  const venv = join(home, 'python');
  const python = join(venv, PROGRAM);
  const requirements = join(trainerFolder(), 'requirements.txt');
  const wanted = readFileSync(requirements, 'utf8');
  // Written last, so that an interrupted or outdated installation is not taken for whole.
  const receipt = join(venv, 'installed.txt');
  if (existsSync(python) && existsSync(receipt) && readFileSync(receipt, 'utf8') === wanted) {
    return python;
  }

  const system = await findPython(env);
  const need = `The trainer needs PyTorch and three more packages in ${venv} (${SIZE}).`;
  if (!(await mayInstall?.(`${need} Download them?`))) {
    const advice = 'Allow the download with --yes, or set WONTED_PYTHON to a Python that has them.';
    throw new WontedError('no-download', `${need} ${advice}`);
  }

  mkdirSync(home, { recursive: true, mode: 0o700 });
  const unlock = tryLock(`${venv}.lock`);
  if (!unlock) throw new WontedError('busy', 'Another command is setting up the trainer.');
  try {
    await install(system, ['-m', 'venv', '--clear', venv], env);
    await install(python, [...PIP_INSTALL, '-r', requirements], env);
    writeFileSync(receipt, wanted);
    return python;
  } finally {
    unlock();
  }
}

async function findPython(env: Environment): Promise<string> {
  for (const python of PYTHONS) {
    if ((await runPython(python, ['-c', IS_RECENT], env).ended).ok) return python;
  }
  const message = 'The trainer needs Python 3.11 or later, and there is none on PATH.';
  throw new WontedError('no-model', message);
}

async function install(python: string, args: string[], env: Environment): Promise<void> {
  // Isolated, so that no file in the working folder can stand in for venv or pip.
  const { child, ended } = runPython(python, ['-I', ...args], env);
  child.stdout.resume();
  const { ok, summary } = await ended;
  if (!ok) throw new WontedError('no-download', `The trainer could not be set up: ${summary}`);
}
