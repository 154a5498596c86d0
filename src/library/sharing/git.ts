import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { withScratch } from '../../sandbox/scratch.ts';
import type { SkillFile } from '../../skill/skill.ts';
import { MAX_BYTES, TOO_LARGE } from './contents.ts';
import { filesOfTar } from './unpack.ts';

const TIME_LIMIT_MINUTES = 2;
const PROTOCOLS = 'https:ssh:file';

type Environment = Record<string, string | undefined>;

/** The files of a repository's default branch. Nothing is checked out, so nothing in it can run. */
export function fetchRepository(url: string, env: Environment): Promise<SkillFile[]> {
  return withScratch(async (folder) => {
    const clone = join(folder, 'clone');
    const git = (...args: string[]) =>
      runGit(['-c', `core.hooksPath=${join(folder, 'no-hooks')}`, ...args], env);
    const options = ['--bare', '--quiet', '--depth=1', '--no-recurse-submodules', '--template='];
    await git('clone', ...options, '--', url, clone);
    return filesOfTar(await git('--git-dir', clone, 'archive', '--format=tar', 'HEAD'));
  });
}

async function runGit(args: string[], env: Environment): Promise<Buffer> {
  try {
    const { stdout } = await promisify(execFile)('git', args, {
      env: { ...env, GIT_ALLOW_PROTOCOL: PROTOCOLS, GIT_TERMINAL_PROMPT: '0' },
      encoding: 'buffer',
      maxBuffer: MAX_BYTES,
      timeout: TIME_LIMIT_MINUTES * 60_000,
      windowsHide: true,
    });
    return stdout;
  } catch (error) {
    throw new Error(causeOf(error as Failure));
  }
}

interface Failure {
  code?: string | number;
  killed?: boolean;
  stderr?: Buffer;
}

function causeOf({ code, killed, stderr }: Failure): string {
  if (code === 'ENOENT') return 'git is not installed';
  if (code === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') return TOO_LARGE;
  if (killed) return `git took more than ${TIME_LIMIT_MINUTES} minutes`;
  return `git failed: ${stderr?.toString().trim().split('\n')[0]}`;
}
