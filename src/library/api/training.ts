import type { Problem } from '../reports.ts';
import type { Estimate } from './eval.ts';

export interface TrainingSettings {
  /** A model on Hugging Face, or a folder that holds one. Its weights never change. */
  base: string;
  /** Of the LoRA adapter. */
  rank: number;
  /** Tasks in a group. */
  groupSize: number;
  /** Of each group. */
  rollouts: number;
  /** Groups in a step. */
  batch: number;
  /** Of GRPO. It is the one setting that may grow when a run goes on. */
  steps: number;
  learningRate: number;
  temperature: number;
  /** About how much of a task's work the curator is shown. */
  promptTokens: number;
  /** Of one reply of the curator. */
  maxTokens: number;
  /** Supervised steps on the miner's decisions, before GRPO. */
  warmSteps: number;
  /** Decisions in each of those. */
  warmBatch: number;
  warmLearningRate: number;
  /** The most groups to report on. */
  heldOut: number;
  seed: number;
}

/** Fit for a small model on a CPU. */
export const TRAINING_DEFAULTS: TrainingSettings = {
  base: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  rank: 16,
  groupSize: 3,
  rollouts: 8,
  batch: 2,
  steps: 30,
  learningRate: 1e-4,
  temperature: 1,
  promptTokens: 600,
  maxTokens: 200,
  warmSteps: 20,
  warmBatch: 4,
  warmLearningRate: 1e-3,
  heldOut: 60,
  seed: 1,
};

export interface TrainingOptions extends Partial<TrainingSettings> {
  /** Of the run. By default it follows from the source and the settings, so that a run goes on. */
  name?: string;
  /** For a suite: the agent's model as `provider:model`, in place of the one that is set. */
  model?: string;
  /** For a suite: hands the agent's attempts to `wonted worker` processes, so many at a time. */
  workers?: number;
  /** Has the judge's model mark the content of each curation, in place of measures. */
  judge?: boolean;
  /** Keeps the rollouts of each step as JSON Lines. */
  exportRollouts?: boolean;
  /** Asked before PyTorch is downloaded. Without it, the answer is no. */
  mayInstall?(question: string): Promise<boolean>;
  onProgress?(progress: TrainingProgress): void;
  signal?: AbortSignal;
}

export type TrainingProgress =
  | { event: 'start'; folder: string; done: number; total: number }
  | { event: 'step'; step: TrainingStep; total: number }
  | { event: 'restart'; cause: string }
  | { event: 'held-out'; keeper: Keeper };

export const REWARD_TERMS = ['total', 'task', 'calls', 'content', 'compact'] as const;
export type RewardTerm = (typeof REWARD_TERMS)[number];

export interface TrainingStep {
  /** Counted from 1, through both stages. */
  step: number;
  stage: 'warm-start' | 'grpo';
  /** The mean of its rollouts. A warm start has none. */
  reward?: Record<RewardTerm, number>;
  /** The share of its rollouts whose advantage was not zero. */
  telling?: number;
  /** The mean length of a reply. */
  replyTokens?: number;
  loss: number;
  clipped: number;
  gradientNorm: number;
  seconds: number;
}

/** Who keeps the library. The last three are the curator, at each stage of its training. */
export type Keeper = 'no-skills' | 'miner' | 'untrained' | 'warm-start' | 'grpo';

export type RewardEstimates = Record<RewardTerm, Estimate>;

export interface TrainingReport {
  folder: string;
  base: string;
  /** The folder of the trained adapter. */
  adapter: string;
  /** An SVG file. */
  curves: string;
  /** A folder of JSON Lines files, if any were kept. */
  rollouts?: string;
  tasks: { training: number; heldOut: number };
  /** The held-out groups that the figures are of. */
  groups: number;
  keepers: (RewardEstimates & { keeper: Keeper })[];
  /** The last keeper minus each of the others, group by group. */
  changes: (RewardEstimates & { keeper: Keeper; baseline: Keeper })[];
  skipped: Problem[];
}

export interface TrainingRun {
  name: string;
  folder: string;
  source: string;
  startedAt: string;
  settings: TrainingSettings;
  steps: TrainingStep[];
  /** When the latest step ended. */
  lastStepAt?: string;
  /** Once it has ended. */
  report?: TrainingReport;
}

export interface Training {
  /** Trains a curator on an eval suite or on a message log, or goes on with a run that stopped. */
  train(source: string, options?: TrainingOptions): Promise<TrainingReport>;
  /** The newest first. */
  runs(): Promise<TrainingRun[]>;
}
