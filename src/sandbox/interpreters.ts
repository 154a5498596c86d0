import { execFile } from 'node:child_process';
import { realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import type { Environment } from '../text/environment.ts';

/** What the user's own Node and Python need, wherever they are installed. */
export interface Interpreters {
  /** Folders for the `PATH`. */
  bins: string[];
  readable: string[];
  variables: Environment;
}

/** Only these parts of an installation show, because its prefix may be `~/.local` or a project. */
const PYTHON_PARTS = ['bin', 'lib', 'lib64', 'pyvenv.cfg'];
const NODE_PARTS = ['bin', 'lib/node_modules/npm'];
const PYTHON_PATIENCE_MS = 10_000;
const WHERE_IS_PYTHON = `
import os, site, sys
is_virtual = sys.prefix != sys.base_prefix
print(sys.executable if is_virtual else os.path.realpath(sys.executable))
print("" if is_virtual else site.getusersitepackages())
print(sys.prefix, sys.base_prefix, os.path.realpath(sys.base_prefix), sep="\\n")`;

export async function findInterpreters(env: Environment): Promise<Interpreters> {
  const node = realpathSync(process.execPath);
  const python = await findPython(env);
  return {
    bins: [...python.bins, dirname(node)],
    readable: [node, ...NODE_PARTS.map((part) => join(node, '../..', part)), ...python.readable],
    variables: python.variables,
  };
}

/** Python itself is asked, since the one on the `PATH` is often only a version manager's shim. */
async function findPython(env: Environment): Promise<Interpreters> {
  const options = { env, timeout: PYTHON_PATIENCE_MS };
  const asking = promisify(execFile)('python3', ['-I', '-c', WHERE_IS_PYTHON], options);
  const answer = await asking.catch(() => undefined);
  if (!answer) return { bins: [], readable: [], variables: {} };

  const [program = '', userPackages = '', ...prefixes] = answer.stdout.trimEnd().split('\n');
  const parts = prefixes.flatMap((prefix) => PYTHON_PARTS.map((part) => join(prefix, part)));
  return {
    bins: [dirname(program)],
    readable: [...new Set([...parts, userPackages])].filter(Boolean),
    variables: { PYTHONPATH: userPackages, PYTHONDONTWRITEBYTECODE: '1' },
  };
}
