import { Command, InvalidArgumentError } from 'commander';
import {
  TRAINING_DEFAULTS as DEFAULTS,
  REWARD_TERMS,
  type TrainingOptions,
  type TrainingProgress,
  type TrainingStep,
} from '../../library/api/training.ts';
import { examples, mayDownload, positive, typedPath, withWonted } from '../define.ts';
import { present, tell, tellProblems } from '../output.ts';
import { interruption } from '../signals.ts';

export const train = new Command('train')
  .description('train a model to curate, by GRPO on groups of related tasks')
  .argument('<source>', 'a message log, a folder of tasks, or everyday', typedPath)
  .option('--base <model>', 'a model on Hugging Face, or its folder', DEFAULTS.base)
  .option('--steps <count>', 'steps of GRPO; more can be added later', whole, DEFAULTS.steps)
  .option('--warm-steps <count>', 'first imitate the miner so often', whole, DEFAULTS.warmSteps)
  .option('--name <name>', 'of the run (default: from the source and the settings)')
  .option('--export-rollouts', 'keep the rollouts of each step as JSON Lines')
  .option('--model <provider:model>', "for a suite: the agent's, in place of the one that is set")
  .option('--workers <count>', 'for a suite: hand so many attempts at a time to workers', positive)
  .option('--judge', "have the judge's model mark the content of each curation")
  .optionsGroup('Tuning:')
  .option('--group-size <count>', 'tasks in a group', positive, DEFAULTS.groupSize)
  .option('--rollouts <count>', 'of each group', positive, DEFAULTS.rollouts)
  .option('--batch <count>', 'groups in a step', positive, DEFAULTS.batch)
  .option('--learning-rate <rate>', 'of GRPO', number, DEFAULTS.learningRate)
  .option('--temperature <number>', 'of rollouts', number, DEFAULTS.temperature)
  .option(
    '--prompt-tokens <count>',
    'of work shown to the curator',
    positive,
    DEFAULTS.promptTokens,
  )
  .option('--max-tokens <count>', 'of its reply', positive, DEFAULTS.maxTokens)
  .option('--warm-batch <count>', 'decisions in a warm step', positive, DEFAULTS.warmBatch)
  .option('--warm-learning-rate <rate>', 'of the warm start', number, DEFAULTS.warmLearningRate)
  .option('--rank <count>', 'of the LoRA adapter', positive, DEFAULTS.rank)
  .option('--held-out <count>', 'the most groups to report on', positive, DEFAULTS.heldOut)
  .option('--seed <number>', 'of the split, the groups and the samples', whole, DEFAULTS.seed)
  .addHelpText('after', examples('curator train logs.jsonl --steps 50 --export-rollouts'))
  .action(async (source: string, flags: TrainingOptions, command: Command) => {
    const options = {
      ...flags,
      mayInstall: (question: string) => mayDownload(command, question),
      onProgress: (progress: TrainingProgress) => tell(progressText(progress)),
      signal: interruption(),
    };
    const report = await withWonted((wonted) => wonted.curator.train(source, options));
    await present(command, report, () => import('../views/curator-train.ts'));
    tellProblems(report.skipped);
  });

function progressText(progress: TrainingProgress): string {
  switch (progress.event) {
    case 'start':
      return progress.done === 0
        ? `Starting a run in ${progress.folder}`
        : `Going on after step ${progress.done} in ${progress.folder}`;
    case 'step':
      return `${progress.step.step}/${progress.total}  ${stepText(progress.step)}`;
    case 'restart':
      return `${progress.cause}\nStarting it again from the last checkpoint.`;
    case 'held-out':
      return `Working the held-out groups: ${progress.keeper}`;
  }
}

function stepText({ stage, reward, loss, seconds }: TrainingStep): string {
  const figures = reward
    ? REWARD_TERMS.map((term) => `${term} ${reward[term].toFixed(2)}`)
    : [`loss ${loss.toFixed(2)}`];
  return [stage, ...figures, `${seconds.toFixed(0)} s`].join('  ');
}

function whole(text: string): number {
  if (/^\d+$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give a whole number.');
}

function number(text: string): number {
  if (Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('Give a number above 0, like 0.5 or 1e-4.');
}
