import { timestamp } from '../library/workspace.ts';
import { savePermit } from '../store/permits.ts';
import { WontedError } from '../text/error.ts';
import { redact } from '../text/redact.ts';
import type { Loaded, Runnable } from './load.ts';
import type { Frame } from './state.ts';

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

export function requireSchedule({ name, procedure }: Runnable, values: Schedule['values']): void {
  if (!procedure.triggers.times?.length) {
    throw new WontedError(
      'wrong-state',
      `${name} has no schedule. Add triggers.times to its wonted.yaml.`,
    );
  }
  const text = JSON.stringify(values);
  if (redact(text) !== text) {
    throw new WontedError(
      'bad-input',
      'A value holds a secret, and so cannot be kept for later runs.',
    );
  }
}

export async function allowUnattended(
  { run: { workspace, options, cwd } }: Frame,
  { main, digest }: Loaded,
  values: Schedule['values'],
): Promise<void> {
  const { include, skip } = options;
  const doneUntil = workspace.now().getTime();
  const details: Schedule = {
    digest,
    cwd,
    values,
    include,
    skip,
    path: workspace.env.PATH,
    doneUntil,
  };
  const permit = { id: `${main.id}:schedule`, skill: main.id, kind: 'schedule', details } as const;
  await savePermit(workspace.store, permit, timestamp(workspace));
}
