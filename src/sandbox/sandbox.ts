import { realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter } from 'node:path';
import type { Environment } from '../text/environment.ts';
import { bubblewrap } from './bubblewrap.ts';
import { findInterpreters, type Interpreters } from './interpreters.ts';
import type { Confiner, Exit, Job } from './job.ts';
import { kernelLimits, runWatched } from './limits.ts';
import { withScratch } from './scratch.ts';
import { seatbelt } from './seatbelt.ts';

/** Runs commands with no network, home folder or variable but what their job names. */
export interface Sandbox {
  run(job: Job): Promise<Exit>;
}

/** Why there is no sandbox here, and what to install. */
export interface NoSandbox {
  lacking: string;
}

const CONFINERS: Partial<Record<NodeJS.Platform, Confiner>> = {
  linux: bubblewrap,
  darwin: seatbelt,
};
const SYSTEM_BINS = ['/usr/local/bin', '/usr/bin', '/bin'];
const PROBE_LIMITS = { seconds: 10, megabytes: 256, outputBytes: 1000 };

/** The system's sandbox, once a first command has shown that it works. Keep it for many jobs. */
export async function openSandbox(env: Environment): Promise<Sandbox | NoSandbox> {
  const confiner = CONFINERS[process.platform];
  if (!confiner) {
    return { lacking: 'This system has no sandbox. On Windows, use WSL 2 and install bubblewrap.' };
  }
  const interpreters = await findInterpreters(env);
  const sandbox: Sandbox = { run: (job) => runConfined(job, confiner, interpreters, env) };
  const fault = await faultOf(sandbox);
  return fault
    ? { lacking: `There is no working sandbox (${fault}). ${confiner.advice}` }
    : sandbox;
}

async function faultOf(sandbox: Sandbox): Promise<string | undefined> {
  try {
    const { code, output } = await withScratch((folder) =>
      sandbox.run({ command: ['true'], folder, limits: PROBE_LIMITS }),
    );
    return code === 0 ? undefined : output.trim() || 'it ran no command';
  } catch (error) {
    const { code, path, message } = error as NodeJS.ErrnoException;
    return code === 'ENOENT' ? `${path} was not found` : message;
  }
}

function runConfined(
  job: Job,
  confiner: Confiner,
  { bins, readable, variables }: Interpreters,
  env: Environment,
): Promise<Exit> {
  const { network = false } = job;
  const hidden = env.WONTED_SANDBOX_HIDE?.split(delimiter).filter(Boolean) ?? [];
  const rules = [...(job.rules ?? []), ...hidden.map((path) => ({ path, right: 'none' as const }))];
  const home = env.HOME || homedir();
  const ownBins = bins.filter((bin) => !SYSTEM_BINS.includes(bin));
  return withScratch((temporary) => {
    const folder = realpathSync(job.folder);
    const inside = {
      ...variables,
      ...job.variables,
      PATH: [...(job.bins ?? []), ...ownBins, ...SYSTEM_BINS].join(':'),
      HOME: temporary,
      TMPDIR: temporary,
      LANG: 'C.UTF-8',
      NO_COLOR: '1',
    };
    const command = [
      ...confiner.prefix({ folder, temporary, readable, rules, network, home }),
      ...['/usr/bin/env', '-i', ...Object.entries(inside).map((pair) => pair.join('='))],
      ...kernelLimits(job.limits),
      ...job.command,
    ];
    return runWatched({ ...job, command, folder }, { PATH: env.PATH });
  });
}
