import { join } from 'node:path';
import type { Keeper, TrainingOptions, TrainingReport } from '../../library/api/training.ts';
import { savedOrMade } from '../../store/json-file.ts';
import { noSkills, theMiner } from '../rollout/baselines.ts';
import { difference, type Evaluation, evaluate } from '../rollout/evaluate.ts';
import { policyCurator } from '../rollout/rollouts.ts';
import type { Curator } from '../rollout/types.ts';
import type { Run } from './steps.ts';

type Comparison = Pick<TrainingReport, 'keepers' | 'changes'>;

/** Has each keeper work the held-out groups once. The curator takes its likeliest words. */
export async function compareOnHeldOut(
  { settings, context, course, journal, supervisor }: Run,
  onProgress: TrainingOptions['onProgress'],
): Promise<Comparison> {
  const { warmSteps, steps, maxTokens, seed } = settings;
  const tryOut = (curator: Curator) => evaluate(context, course.heldOut, curator);
  const evaluateAt = (step: number) =>
    supervisor.use({ from: journal.checkpoint(step) }, (trainer) =>
      tryOut(
        policyCurator((prompts) => trainer.sample(prompts, { temperature: 0, maxTokens, seed })),
      ),
    );

  async function measure(keeper: Keeper, step: number, make: typeof evaluateAt) {
    const path = join(journal.files.heldOut, `${keeper}-${step}.json`);
    const evaluation: Evaluation = await savedOrMade(path, () => {
      onProgress?.({ event: 'held-out', keeper });
      return make(step);
    });
    return { keeper, evaluation };
  }

  // The last weights come first, because the trainer holds them now.
  const trained = await measure(steps > 0 ? 'grpo' : 'warm-start', warmSteps + steps, evaluateAt);
  const baselines = [
    await measure('no-skills', 0, () => tryOut(noSkills)),
    await measure('miner', 0, () => tryOut(theMiner)),
    await measure('untrained', 0, evaluateAt),
  ];
  if (warmSteps > 0 && steps > 0)
    baselines.push(await measure('warm-start', warmSteps, evaluateAt));

  return {
    keepers: [...baselines, trained].map((it) => ({ keeper: it.keeper, ...it.evaluation.terms })),
    changes: baselines.map(({ keeper, evaluation }) => ({
      keeper: trained.keeper,
      baseline: keeper,
      ...difference(trained.evaluation, evaluation),
    })),
  };
}
