import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lockResults } from '../../agent/eval/results.ts';
import type { TrainingStep } from '../../library/api/training.ts';
import { readSavedJson, saveJson } from '../../store/json-file.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { badInput } from '../../text/error.ts';
import { plot } from './plot.ts';
import { filesOf, type Plan, readSteps } from './runs.ts';
import type { Checkpoint } from './supervisor.ts';

/** A run's folder, held for writing. A step has been made once it is in the log. */
export interface Journal {
  folder: string;
  files: ReturnType<typeof filesOf>;
  steps: TrainingStep[];
  /** The weights after so many steps. */
  checkpoint(step: number): Checkpoint;
  /** Its checkpoint must have been saved. */
  commit(step: TrainingStep): void;
  exportRollouts(step: number, lines: object[]): void;
  close(): void;
}

/** Starts a run, or takes up one that has the same terms. */
export function openJournal(folder: string, terms: Record<string, unknown>, plan: Plan): Journal {
  const release = lockResults(folder, terms);
  const files = filesOf(folder);
  const steps = readSteps(folder);
  const { warmSteps, steps: wanted } = plan.settings;
  if (steps.length > warmSteps + wanted) {
    release();
    const message = `The run in ${folder} has made ${steps.length - warmSteps} steps already.`;
    throw badInput(`${message} Give --steps as many, or more.`);
  }
  const { startedAt } = readSavedJson<Plan>(files.plan) ?? plan;
  saveJson(files.plan, { ...plan, startedAt });
  rmSync(files.report, { force: true });

  /** The one after the warm start stays, because the report compares with it. */
  function dropOldCheckpoints(): void {
    const needed = [warmSteps, steps.length].map(String);
    for (const name of readdirSync(files.checkpoints)) {
      if (!needed.includes(name)) rmSync(join(files.checkpoints, name), { recursive: true });
    }
  }

  return {
    folder,
    files,
    steps,
    checkpoint: (step) => (step === 0 ? undefined : join(files.checkpoints, String(step))),
    commit(step) {
      steps.push(step);
      replaceFile(files.curves, plot(steps));
      replaceFile(files.steps, jsonLines(steps));
      dropOldCheckpoints();
    },
    exportRollouts(step, lines) {
      mkdirSync(files.rollouts, { recursive: true });
      const name = `${String(step).padStart(6, '0')}.jsonl`;
      replaceFile(join(files.rollouts, name), jsonLines(lines));
    },
    close() {
      release();
      // A start that failed, on a mistyped model say, must not keep its name and its terms.
      const isEmpty = steps.length === 0 && !existsSync(files.demonstrations);
      if (isEmpty) rmSync(folder, { recursive: true, force: true });
    },
  };
}

const jsonLines = (values: object[]) => values.map((it) => `${JSON.stringify(it)}\n`).join('');
