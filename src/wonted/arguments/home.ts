import type { EvalOptions, SuiteOptions } from '../../library/api/eval.ts';
import type { Jobs, WorkerOptions } from '../../library/api/jobs.ts';
import type { ConversationOptions } from '../../library/api/middleware.ts';
import type { Training, TrainingOptions } from '../../library/api/training.ts';
import type { Config, Library, Wonted } from '../../library/api.ts';
import type { SetupOptions } from '../../library/install/report.ts';
import type { ShareOptions, SyncOptions, Team } from '../../library/team/api.ts';
import type { Tokens } from '../../library/tokens/api.ts';
import type { OpenOptions } from '../places.ts';
import { checkArguments, checked, type Signatures } from './checked.ts';
import {
  anyObject,
  boolean,
  callback,
  number,
  object,
  oneOf,
  optional,
  options,
  signal,
  string,
  strings,
} from './checks.ts';
import { limits } from './shapes.ts';

const openOptions = options<OpenOptions & { url: string }>({
  home: string,
  env: anyObject,
  now: callback,
  onDownload: callback,
  testsRun: oneOf(['here', 'workers', 'nowhere']),
  url: string,
});

const setup = {
  options: options<SetupOptions>({ hosts: strings, schedule: boolean, confirm: callback }),
};
const suiteFields = { only: strings, onProgress: callback, signal };

const HOME: Signatures<Omit<Wonted, keyof Library>> = {
  install: setup,
  uninstall: setup,
  checkSuite: { suite: string, options: options<SuiteOptions>(suiteFields) },
  eval: {
    suite: string,
    options: options<EvalOptions>({
      ...suiteFields,
      conditions: strings,
      repeats: number,
      folds: number,
      limits,
      model: string,
      out: string,
    }),
  },
  forConversation: {
    options: object<ConversationOptions>({
      user: string,
      id: string,
      learn: optional(boolean),
      onError: optional(callback),
    }),
  },
};

const CONVERSATION = { report: { outcome: object({ success: boolean }) } };

const CONFIG: Signatures<Config> = {
  get: { key: string },
  set: { key: string, text: string },
  unset: { key: string },
};

const JOBS: Signatures<Jobs> = {
  learn: { userId: string },
  start: { options: options<WorkerOptions>({ onJob: callback, onError: callback }) },
};

const syncOptions = options<SyncOptions>({ confirm: callback, keepMine: strings });

const TEAM: Signatures<Team> = {
  join: { url: string, options: syncOptions },
  sync: { options: syncOptions },
  share: {
    name: string,
    options: options<ShareOptions>({
      confirm: callback,
      as: string,
      global: boolean,
      keep: strings,
    }),
  },
};

const TOKENS: Signatures<Tokens> = {
  create: { name: string, role: optional(string) },
  revoke: { id: string },
  find: { secret: string },
};

const TRAINING: Signatures<Training> = {
  train: {
    source: string,
    options: options<TrainingOptions>({
      base: string,
      rank: number,
      groupSize: number,
      rollouts: number,
      batch: number,
      steps: number,
      learningRate: number,
      temperature: number,
      promptTokens: number,
      maxTokens: number,
      warmSteps: number,
      warmBatch: number,
      warmLearningRate: number,
      heldOut: number,
      seed: number,
      name: string,
      model: string,
      workers: number,
      judge: boolean,
      exportRollouts: boolean,
      mayInstall: callback,
      onProgress: callback,
      signal,
    }),
  },
};

export function checkOpenOptions(call: 'open' | 'move' | 'repair', given: unknown): void {
  checkArguments(call, { options: openOptions }, [given]);
}

/** Checks the arguments of the calls that a home has beyond those of a library. */
export function checkedHome(wonted: Wonted): Wonted {
  const own: Omit<Wonted, keyof Library> = {
    ...wonted,
    config: checked(wonted.config, CONFIG, 'config.'),
    jobs: checked(wonted.jobs, JOBS, 'jobs.'),
    team: checked(wonted.team, TEAM, 'team.'),
    tokens: checked(wonted.tokens, TOKENS, 'tokens.'),
    forConversation: async (given) => checked(await wonted.forConversation(given), CONVERSATION),
  };
  const curator = { ...wonted.curator, ...checked<Training>(wonted.curator, TRAINING, 'curator.') };
  return { ...wonted, ...checked(own, HOME), curator };
}
