import { Command, Option } from 'commander';
import type { EvalOptions, EvalProgress } from '../../library/api/eval.ts';
import { examples, positive, typedPath, withWonted } from '../define.ts';
import { present, tell, tellProblems } from '../output.ts';
import { interruption } from '../signals.ts';

interface Flags extends Omit<EvalOptions, 'limits'> {
  check?: boolean;
  maxSteps?: number;
  maxTokens?: number;
  maxSeconds?: number;
}

const list = (text: string) => text.split(',').map((item) => item.trim());

export const evalSuite = new Command('eval')
  .description('measure what skills do for the agent, on a suite of tasks')
  .argument(
    '<suite>',
    'a folder of tasks, or everyday for the suite that comes with Wonted',
    typedPath,
  )
  .option('--only <names>', 'these families or tasks, separated by commas', list)
  .option('--conditions <names>', 'some of none, given and learned (default: all)', list)
  .option('--repeats <count>', 'try each task so often in each condition (default: 1)', positive)
  .option('--folds <count>', 'cut a family into so many parts to learn (default: 2)', positive)
  .option('--model <provider:model>', 'use this model, in place of the one that is set')
  .option('--max-steps <count>', 'fail an attempt after so many replies of the model', positive)
  .option('--max-tokens <count>', 'fail it once so many were sent and received', positive)
  .option('--max-seconds <count>', 'fail it after so long', positive)
  .option(
    '--out <folder>',
    'keep the results here, or go on with the run that is kept here',
    typedPath,
  )
  .addOption(new Option('--check', "only prove the suite's verifiers").conflicts('out'))
  .addHelpText(
    'after',
    examples('eval everyday --check', 'eval ./tasks --conditions none,given --out ./results'),
  )
  .action((suite: string, flags: Flags, command: Command) =>
    flags.check ? check(suite, flags, command) : measure(suite, flags, command),
  );

async function check(suite: string, { only }: Flags, command: Command): Promise<void> {
  const report = await withWonted((wonted) => wonted.checkSuite(suite, { only, ...watching() }));
  await present(command, report, () => import('../views/eval-check.ts'));
  if (report.faulty.length > 0) throw new Error('Not every task is sound.');
}

async function measure(suite: string, flags: Flags, command: Command): Promise<void> {
  const { maxSteps: steps, maxTokens: tokens, maxSeconds: seconds, ...rest } = flags;
  const options = { ...rest, limits: { steps, tokens, seconds }, ...watching() };
  const report = await withWonted((wonted) => wonted.eval(suite, options));
  await present(command, report, () => import('../views/eval.ts'));
  tellProblems(report.skipped);
}

/** A run takes long and is often logged, so each piece of work has a line of its own. */
function watching(): Pick<EvalOptions, 'onProgress' | 'signal'> {
  const onProgress = ({ done, total, task, stage, success }: EvalProgress) =>
    tell(`${done}/${total}  ${task}  ${stage}: ${success ? 'passed' : 'failed'}`);
  return { onProgress, signal: interruption() };
}
