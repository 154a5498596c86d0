import { TRAINING_DEFAULTS, type TrainingSettings } from '../../library/api/training.ts';
import { badInput } from '../../text/error.ts';

/** One task has no skills to use, and one rollout has no others to be compared with. */
const LEAST_COUNTS = {
  rank: 1,
  groupSize: 2,
  rollouts: 2,
  batch: 1,
  steps: 0,
  promptTokens: 100,
  maxTokens: 1,
  warmSteps: 0,
  warmBatch: 1,
  heldOut: 1,
  seed: 0,
};
const MOST_COUNT = 100_000;
const MOST_RATES = { learningRate: 1, warmLearningRate: 1, temperature: 2 };

/** The given settings over the defaults. */
export function settingsOf(given: Partial<TrainingSettings>): TrainingSettings {
  const chosen = Object.entries(given).filter(
    ([key, value]) => key in TRAINING_DEFAULTS && value !== undefined,
  );
  const settings = { ...TRAINING_DEFAULTS, ...Object.fromEntries(chosen) };

  for (const [key, least] of Object.entries(LEAST_COUNTS)) {
    const value = settings[key as keyof typeof LEAST_COUNTS];
    if (Number.isInteger(value) && value >= least && value <= MOST_COUNT) continue;
    refuse(`${flagOf(key)} must be a whole number from ${least} to ${MOST_COUNT}.`);
  }
  for (const [key, most] of Object.entries(MOST_RATES)) {
    const value = settings[key as keyof typeof MOST_RATES];
    if (Number.isFinite(value) && value > 0 && value <= most) continue;
    refuse(`${flagOf(key)} must be above 0 and at most ${most}.`);
  }
  if (!settings.base.trim()) refuse('--base must name a model.');
  if (settings.steps + settings.warmSteps === 0) refuse('Give --steps or --warm-steps above 0.');
  return settings;
}

/** What cannot change once a run has started, by the names of the command line. */
export function fixedPart({ steps: _, ...fixed }: TrainingSettings): Record<string, unknown> {
  return Object.fromEntries(Object.entries(fixed).map(([key, value]) => [flagOf(key), value]));
}

const flagOf = (key: string) => `--${key.replace(/[A-Z]/g, '-$&').toLowerCase()}`;

function refuse(message: string): never {
  throw badInput(message);
}
