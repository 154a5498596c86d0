import { inWords } from '../library/offers/coming-times.ts';
import { timestamp, transact } from '../library/workspace.ts';
import { savePermit } from '../store/permits.ts';
import { badInput, messageOf, WontedError } from '../text/error.ts';
import { redact } from '../text/redact.ts';
import type { Run } from './context.ts';
import type { Runnable } from './load.ts';

/** How the user has approved a skill to run unattended. Times are milliseconds since 1970. */
export interface Schedule {
  /** Of the versions that were approved. */
  digest: string;
  cwd: string;
  values: Record<string, unknown>;
  include?: string[];
  skip?: string[];
  /** A scheduler's own `PATH` is bare. */
  path?: string;
  /** No time up to this one is due any more. */
  doneUntil: number;
  /** When the run began that has not been seen to end. */
  startedAt?: number;
}

/** Throws unless the skill has times that `tick` can keep. */
export function timesInWords({ name, procedure }: Runnable): string {
  const { times = [] } = procedure.triggers;
  const refusal = (why: string) => new WontedError('wrong-state', `${name} has no schedule${why}`);
  if (times.length === 0) throw refusal('. Add triggers.times to its wonted.yaml.');
  try {
    return times.map(inWords).join('; ');
  } catch (error) {
    throw refusal(` that can be read: ${messageOf(error)}`);
  }
}

export function requireNoSecret(values: Schedule['values']): void {
  const text = JSON.stringify(values);
  if (redact(text) === text) return;
  throw badInput('A value holds a secret, so it cannot be kept for later runs.');
}

export async function allowUnattended(run: Run, values: Schedule['values']): Promise<void> {
  const { workspace, main, digest, cwd } = run;
  const details: Schedule = {
    digest,
    cwd,
    values,
    include: run.included,
    skip: run.options.skip,
    path: workspace.env.PATH,
    doneUntil: workspace.now().getTime(),
  };
  const permit = { id: `${main.id}:schedule`, skill: main.id, kind: 'schedule', details } as const;
  await transact(workspace, ({ store }) => savePermit(store, permit, timestamp(workspace)));
}
