import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import type { Exit, Job, Limits, Rule } from '../../sandbox/job.ts';
import { openSandbox } from '../../sandbox/sandbox.ts';
import type { Environment } from '../../text/environment.ts';
import { requireApproval } from './approval.ts';
import { type Bounds, boundsOf, mayWrite, resolvePath } from './bounds.ts';
import { guardsOf } from './guards.ts';
import { contains, realPath } from './paths.ts';
import { readByGit } from './repositories.ts';
import type { Surroundings } from './tool.ts';

export const DEFAULT_SECONDS = 120;
const MEGABYTES = 8192;
const OUTPUT_FOR_A_MODEL = { outputBytes: 1e9, keptBytes: 16_000 };
/** Ordinary programs look up `localhost`, their user and the time zone. */
const LOOKUPS = ['/etc/hosts', '/etc/passwd', '/etc/group', '/etc/localtime'];

export interface Command {
  /** The program and its arguments. */
  words: string[];
  /** How the user is shown it. The default is its words. */
  line?: string;
  /** Folders that Wonted itself opens to it, such as a skill's. */
  readable?: string[];
  /** These two need the user's approval. */
  paths?: string[];
  network?: boolean;
  seconds?: number;
  /** With this its output is never cut: it fails if it prints more. */
  outputBytes?: number;
}

/** The command ran, and failed. Any other error means that it was refused or called off. */
export class CommandFailure extends Error {}

/** Gives a command's output, and throws it if the command failed. */
export type RunCommand = (command: Command, signal: AbortSignal) => Promise<string>;

/** Runs commands in the agent's workspace. The sandbox is opened for the first. */
export function sandboxedRunner(surroundings: Surroundings): RunCommand {
  const bounds = boundsOf(surroundings);
  let opening: ReturnType<typeof prepare> | undefined;

  return async (command, signal) => {
    opening ??= prepare(bounds, surroundings.workspace.env);
    const { sandbox, bins, variables, repository } = await opening;
    if ('lacking' in sandbox) throw new Error(`Nothing was run. ${sandbox.lacking}`);

    const { words, readable = [], network, seconds = DEFAULT_SECONDS, outputBytes } = command;
    const outputLimits = outputBytes ? { outputBytes } : OUTPUT_FOR_A_MODEL;
    const guards = guardsOf(bounds, await approvedPaths(surroundings, bounds, command));
    const job: Job = {
      command: words,
      folder: bounds.root,
      rules: [...toRead(repository), ...guards.rules, ...toRead([...LOOKUPS, ...readable])],
      limits: { seconds, megabytes: MEGABYTES, ...outputLimits },
      network,
      bins,
      variables,
      signal,
    };
    const refusals: string[] = [];
    const exit = await sandbox.run(job).finally(() => refusals.push(...guards.setAsideNew()));
    const faults = [faultOf(exit, job.limits), ...refusals].filter(Boolean);
    const output = exit.output.trimEnd();
    if (faults.length > 0) throw new CommandFailure([output, ...faults].join('\n').trim());
    return output || '(no output)';
  };
}

const toRead = (paths: string[]) => paths.map((path): Rule => ({ path, right: 'read' }));

/** What the agent can write, like `node_modules/.bin`, is on the `PATH` only in the sandbox. */
async function prepare({ root, isTooWide }: Bounds, env: Environment) {
  const all = (env.PATH ?? '').split(delimiter).filter(isAbsolute);
  const isInside = (bin: string) =>
    contains(root, bin) || (existsSync(bin) && contains(root, realPath(bin)));
  const bins = isTooWide ? [] : all.filter(isInside);
  const outside = { ...env, PATH: all.filter((bin) => !bins.includes(bin)).join(delimiter) };
  const [sandbox, variables] = await Promise.all([openSandbox(outside), gitUser(root, outside)]);
  return { sandbox, bins, variables, repository: readByGit(root) };
}

/** The sandbox hides the home folder, and with it the name that a commit needs. */
async function gitUser(cwd: string, env: Environment): Promise<Environment> {
  async function setting(key: string): Promise<string> {
    const asking = promisify(execFile)('git', ['config', key], { cwd, env, timeout: 5000 });
    return (await asking.catch(() => undefined))?.stdout.trim() ?? '';
  }
  const [name, email] = await Promise.all([setting('user.name'), setting('user.email')]);
  if (!name || !email) return {};
  return {
    GIT_AUTHOR_NAME: name,
    GIT_AUTHOR_EMAIL: email,
    GIT_COMMITTER_NAME: name,
    GIT_COMMITTER_EMAIL: email,
  };
}

async function approvedPaths(surroundings: Surroundings, bounds: Bounds, command: Command) {
  const { words, line = words.join(' '), network } = command;
  const named = (command.paths ?? []).map((path) => resolvePath(surroundings, path));
  const paths = named.filter((path) => path !== bounds.root && !mayWrite(bounds, path));
  const missing = paths.find((path) => !contains(bounds.root, path) && !existsSync(path));
  if (missing) throw new Error(`${missing} does not exist. Name the folder that will hold it.`);

  const opened = bounds.isTooWide ? [bounds.root, ...paths] : paths;
  if (opened.length > 0) {
    const target = `${line}\n(may read and write ${opened.join(', ')})`;
    await requireApproval(surroundings, { need: 'outside', target });
  }
  if (network) await requireApproval(surroundings, { need: 'network', target: line });
  return paths;
}

function faultOf({ code, exceeded }: Exit, { seconds, outputBytes }: Limits): string {
  if (exceeded === 'time') return `It was stopped after ${seconds} seconds.`;
  if (exceeded === 'output') return `It was stopped after printing ${outputBytes / 1e6} MB.`;
  if (code === undefined) return 'It was killed.';
  return code === 0 ? '' : `Exit code ${code}.`;
}
