import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { withScratch } from '../../sandbox/scratch.ts';
import type { SkillFile } from '../../skill/skill.ts';
import type { Environment } from '../../text/environment.ts';
import { LIMITS } from '../../text/limits.ts';
import { TOO_LARGE } from './archive-contents.ts';
import { filesOfTar } from './unpack.ts';

const TIME_LIMIT_MINUTES = 2;
const PROTOCOLS = 'https:ssh:file';
const NO_QUESTIONS = {
  GIT_TERMINAL_PROMPT: '0',
  GIT_ASKPASS: '',
  SSH_ASKPASS_REQUIRE: 'never',
  GCM_INTERACTIVE: 'never',
};
/** These are set where Wonted is called by a hook of the user's own repository. */
const NO_OTHER_REPOSITORY = {
  GIT_WORK_TREE: undefined,
  GIT_COMMON_DIR: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
};

/** The user's own line ends would break a repository's scripts, and pass for changed code. */
const AS_COMMITTED = ['-c', 'core.autocrlf=false', '-c', 'core.eol=lf'];

export const FETCHED = 'refs/fetched/tip';

/** Runs git in a repository that is bare and empty at first, and returns what it printed. */
export type Git = (args: string[], input?: Uint8Array) => Promise<Buffer>;

/** The files of a repository's default branch. */
export function fetchRepository(url: string, env: Environment): Promise<SkillFile[]> {
  return withGit(env, async (git) => {
    await fetchTip(git, url, 'HEAD');
    return filesOfTar(await git([...AS_COMMITTED, 'archive', '--format=tar', FETCHED]));
  });
}

/** Nothing is ever checked out there, so nothing that is fetched can run. */
export function withGit<Result>(env: Environment, work: (git: Git) => Promise<Result>) {
  return withScratch(async (folder) => {
    const place = ['--git-dir', folder, '-c', `core.hooksPath=${join(folder, 'no-hooks')}`];
    const git: Git = (args, input) => runGit([...place, ...args], env, input);
    await git(['init', '--bare', '--quiet', '--template=']);
    return work(git);
  });
}

/** Unlike a clone, it writes the URL nowhere. */
export async function fetchTip(git: Git, url: string, ref: string): Promise<void> {
  const options = ['--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules'];
  await git(['fetch', ...options, '--no-write-fetch-head', '--', url, `${ref}:${FETCHED}`]);
}

/** A token in a URL is not to be stored or shown. The user's name in an SSH address is none. */
export function withoutLogin(text: string): string {
  return text
    .replace(/(?<=https?:\/\/)[^/\s]*@/gi, '')
    .replace(/(:\/\/[^/\s:@]*):[^/\s]*@/g, '$1@');
}

async function runGit(args: string[], env: Environment, input?: Uint8Array): Promise<Buffer> {
  const running = promisify(execFile)('git', args, {
    env: { ...env, ...NO_QUESTIONS, ...NO_OTHER_REPOSITORY, GIT_ALLOW_PROTOCOL: PROTOCOLS },
    encoding: 'buffer',
    maxBuffer: LIMITS.archive,
    timeout: TIME_LIMIT_MINUTES * 60_000,
    windowsHide: true,
  });
  // If git ends before it has read this, its own error says why.
  running.child.stdin?.on('error', () => {}).end(input);
  try {
    return (await running).stdout;
  } catch (error) {
    throw new Error(withoutLogin(causeOf(error as Failure)));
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
