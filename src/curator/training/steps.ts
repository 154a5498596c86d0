import type { TrainingSettings, TrainingStep } from '../../library/api/training.ts';
import { savedOrMade } from '../../store/json-file.ts';
import { badInput } from '../../text/error.ts';
import { meanOf, share } from '../../text/tally.ts';
import { byTerm } from '../rollout/reward.ts';
import { policyCurator, type RolloutContext, rollOut } from '../rollout/rollouts.ts';
import { shuffled } from '../rollout/shuffle.ts';
import type { Rollout } from '../rollout/types.ts';
import { type Demonstration, demonstrations } from '../rollout/warm-start.ts';
import { type Course, seedOf } from './course.ts';
import type { Journal } from './journal.ts';
import type { Supervisor } from './supervisor.ts';
import type { Sample, Trainer } from './trainer.ts';

/** All that a run works with. */
export interface Run {
  settings: TrainingSettings;
  context: RolloutContext;
  course: Course;
  journal: Journal;
  supervisor: Supervisor;
  exportRollouts: boolean;
}

type Figures = Omit<TrainingStep, 'step' | 'seconds'>;

/** Rolls out this step's groups, and moves the weights towards the better rollouts of each. */
export async function grpoStep(run: Run, trainer: Trainer, step: number): Promise<Figures> {
  const { warmSteps, temperature, maxTokens, seed, learningRate } = run.settings;
  let turn = 0;
  const curator = policyCurator((prompts) =>
    trainer.sample(prompts, { temperature, maxTokens, seed: seedOf(seed, step, turn++) }),
  );
  const groups = run.course.groupsAt(step - warmSteps - 1);
  const rollouts = await rollOut(run.context, groups, curator, run.settings);
  const batch = rollouts.flatMap(({ curations, advantage }) =>
    curations.map(({ reply }) => ({ ...reply, advantage })),
  );
  if (run.exportRollouts) run.journal.exportRollouts(step, exported(rollouts, step));
  return {
    stage: 'grpo',
    reward: byTerm((term) => meanOf(rollouts.map(({ reward }) => reward[term]))),
    telling: share(rollouts, ({ advantage }) => advantage !== 0),
    replyTokens: meanOf(batch.map(({ tokens }) => tokens.length)),
    ...(await trainer.update(batch, learningRate)),
  };
}

/** Imitates the next few of the miner's decisions. */
export async function warmStep(run: Run, trainer: Trainer, step: number): Promise<Figures> {
  const { warmBatch, warmLearningRate } = run.settings;
  const all = await savedOrMade(run.journal.files.demonstrations, () => decisionsFor(run));
  const places = Array.from({ length: warmBatch }, (_, at) => (step - 1) * warmBatch + at);
  const batch = places.flatMap((place) => all[place % all.length] ?? []);
  return { stage: 'warm-start', ...(await trainer.imitate(batch, warmLearningRate)) };
}

async function decisionsFor({ context, course, settings }: Run): Promise<Demonstration[]> {
  const all = await demonstrations(context, course.firstRound);
  if (all.length === 0) {
    throw badInput('The miner makes no decision here. Give --warm-steps 0.');
  }
  const needed = settings.warmSteps * settings.warmBatch;
  return shuffled(all, settings.seed, ({ prompt }) => prompt).slice(0, needed);
}

/** A line for each turn of the curator. */
function exported(rollouts: Rollout<Sample>[], step: number): object[] {
  return rollouts.flatMap(({ group, curations, reward, advantage }, rollout) =>
    curations.map(({ prompt, reply }, turn) => ({
      step,
      group: group.map(({ id }) => id),
      rollout,
      turn,
      ...prompt,
      reply: reply.text,
      reward,
      advantage,
    })),
  );
}
