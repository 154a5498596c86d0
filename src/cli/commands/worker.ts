import { Command } from 'commander';
import type { JobReport } from '../../library/api/jobs.ts';
import { messageOf, WontedError } from '../../text/error.ts';
import { examples, withWonted } from '../define.ts';
import { tell, tellProblems } from '../output.ts';
import { untilStopped } from '../signals.ts';

const NO_DATABASE =
  'A worker needs PostgreSQL: set WONTED_DATABASE_URL. On SQLite, `wonted serve` runs the jobs.';

export const worker = new Command('worker')
  .description("do the service's learning, gating, embedding, curation and training rollouts")
  .addHelpText('after', examples('worker'))
  .action(async () => {
    const stopped = untilStopped();
    await withWonted(async ({ jobs }) => {
      if (!jobs.areShared) throw new WontedError('bad-setting', NO_DATABASE);
      await jobs.start({ onJob, onError: (error) => tell(`queue: ${messageOf(error)}`) });
      tell('Waiting for jobs.');
      await stopped;
    });
  });

function onJob({ kind, key, seconds, problems, error }: JobReport): void {
  const ending = error === undefined ? 'done' : `failed: ${error}`;
  tell(`${kind} ${key}: after ${seconds.toFixed(2)} s, ${ending}`);
  tellProblems(problems);
}
