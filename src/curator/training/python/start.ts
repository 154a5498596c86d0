import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import * as z from 'zod/mini';
import { badInput } from '../../../text/error.ts';
import type { Trainer } from '../trainer.ts';
import { preparePython, type Setup, trainerFolder } from './environment.ts';
import { connect, runPython } from './process.ts';

export interface TrainerOptions extends Setup {
  /** A name on Hugging Face, or a folder. */
  model: string;
  /** A folder that `save` wrote. Without one, the adapter is new and changes nothing yet. */
  adapter?: string;
  /** Of a new adapter. */
  rank?: number;
  /** Of a new adapter's first weights. */
  seed?: number;
}

const DEFAULT_VARIABLES = {
  // Threads that spin while they wait are many times slower when other programs want the cores.
  OMP_WAIT_POLICY: 'PASSIVE',
  // They would crowd the cause of a failure out of the end of stderr.
  HF_HUB_DISABLE_PROGRESS_BARS: '1',
};

const AdapterConfig = z.object({ base_model_name_or_path: z.string() });

/** Resolves when the model is loaded. */
export async function startTrainer(options: TrainerOptions): Promise<Trainer> {
  const { model, adapter, rank = 16, seed = 0 } = options;
  // peft would look for a missing folder on the model hub.
  if (adapter) baseModelOf(adapter);
  const python = await preparePython(options);
  const env = { ...DEFAULT_VARIABLES, ...options.env, PYTHONPATH: trainerFolder() };
  // -P keeps the working folder's files from being imported.
  const { ask, close } = connect(runPython(python, ['-P', '-m', 'wonted_trainer'], env));
  // The adapter records this name, and may be served from another folder.
  await ask({ model: existsSync(model) ? resolve(model) : model, adapter, rank, seed });
  return {
    sample: (prompts, sampling) => ask({ method: 'sample', prompts, ...sampling }),
    update: (batch, learningRate) => ask({ method: 'update', batch, learningRate }),
    imitate: (batch, learningRate) => ask({ method: 'imitate', batch, learningRate }),
    save: (folder) => ask({ method: 'save', folder }),
    close,
  };
}

/** The model that an adapter was trained on. */
export function baseModelOf(adapter: string): string {
  try {
    const text = readFileSync(join(adapter, 'adapter_config.json'), 'utf8');
    return AdapterConfig.parse(JSON.parse(text)).base_model_name_or_path;
  } catch (cause) {
    const message = `${adapter} is not an adapter: no adapter_config.json there names a model.`;
    throw badInput(message, { cause });
  }
}
