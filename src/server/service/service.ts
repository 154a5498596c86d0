import { getRequestListener } from '@hono/node-server';
import type { JobReport } from '../../library/api/jobs.ts';
import { type OpenOptions, open } from '../../wonted.ts';
import { serviceApp } from './app.ts';
import type { Log } from './failure.ts';
import { listen } from './listener.ts';

export interface ServiceOptions extends Pick<OpenOptions, 'env'> {
  host: string;
  /** 0 takes any that is free. */
  port: number;
  /** The requests that one user may make in a minute. */
  rate: number;
  /** Has the jobs run the tests of callers' skills, in the sandbox. */
  runTests?: boolean;
  log: Log;
}

/** Opens a home, and serves it until `stop`, which lets the requests in flight finish. */
export async function startService({ env, host, port, rate, runTests, log }: ServiceOptions) {
  const wonted = await open({ env, testsRun: runTests ? 'workers' : 'nowhere' });
  try {
    const { fetch } = serviceApp(wonted, { rate, log });
    if (!wonted.jobs.areShared) await wonted.jobs.start({ onJob: (job) => logFailed(job, log) });
    const { url, drain } = await listen(getRequestListener(fetch), host, port);
    return { url, stop: () => drain().finally(wonted.close) };
  } catch (error) {
    await wonted.close();
    throw error;
  }
}

function logFailed({ kind, key, error }: JobReport, log: Log): void {
  if (error !== undefined) log(`error: ${kind} ${key}: ${error}`);
}
