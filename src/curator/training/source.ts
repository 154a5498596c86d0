import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { openAgentModel } from '../../agent/agent-model.ts';
import { digestOf, readSuite } from '../../agent/eval/suite.ts';
import type { TrainingOptions } from '../../library/api/training.ts';
import type { Workspace } from '../../library/workspace.ts';
import { badInput, WontedError } from '../../text/error.ts';
import { sha256 } from '../../text/hash.ts';
import { logBytes } from '../rollout/message-log.ts';
import { recordedExecutor } from '../rollout/recorded.ts';
import { type SuiteTask, suiteExecutor } from '../rollout/suite.ts';
import type { Attempt, Executor } from '../rollout/types.ts';

export interface Source {
  path: string;
  executor: Executor;
  /** What must stay the same for a run to go on. */
  terms: Record<string, string>;
}

/** Has another process work a task on a copy of a library. */
export type HandOver = (
  task: SuiteTask,
  library: Workspace,
  signal?: AbortSignal,
) => Promise<Attempt>;

/** A file is a message log. Anything else must be a suite. */
export async function openSource(
  user: Workspace,
  name: string,
  { model, signal }: TrainingOptions,
  handOver?: HandOver,
): Promise<Source> {
  if (name.endsWith('.jsonl') || statSync(name, { throwIfNoEntry: false })?.isFile()) {
    if (model) throw badInput('A message log is worked without a --model.');
    if (handOver) throw badInput('A message log is worked without --workers.');
    const executor = recordedExecutor(name);
    const source = sha256(logBytes(name));
    return { path: resolve(name), executor, terms: { source } };
  }
  const suite = suiteAt(name);
  const executor = await suiteExecutor(user, name, { model, signal });
  const terms = { source: digestOf(suite), '--model': (await openAgentModel(user, model)).name };
  if (handOver) {
    // A suite that comes with Wonted goes by its name, wherever the worker has it.
    const about = { suite: existsSync(name) ? suite.folder : name, digest: terms.source };
    executor.work = (task, library) =>
      handOver({ ...about, model: terms['--model'], task }, library, signal);
  }
  return { path: suite.folder, executor, terms };
}

function suiteAt(name: string) {
  try {
    return readSuite(name);
  } catch (cause) {
    if (!(cause instanceof WontedError)) throw cause;
    const sources = "Training takes an eval suite or one message log, and no host's history.";
    throw new WontedError(cause.code, `${cause.message}\n${sources}`, { cause });
  }
}
