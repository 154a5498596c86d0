import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { TrainingRun, TrainingStep } from '../../library/api/training.ts';
import type { Workspace } from '../../library/workspace.ts';
import { readSavedJson } from '../../store/json-file.ts';

export type Plan = Pick<TrainingRun, 'source' | 'startedAt' | 'settings'>;

export const runsFolder = ({ folder }: Workspace) => join(folder, 'training');

/** Where a run keeps what. */
export const filesOf = (folder: string) => ({
  plan: join(folder, 'run.json'),
  steps: join(folder, 'steps.jsonl'),
  curves: join(folder, 'curves.svg'),
  report: join(folder, 'report.json'),
  demonstrations: join(folder, 'demonstrations.json'),
  checkpoints: join(folder, 'checkpoints'),
  heldOut: join(folder, 'held-out'),
  rollouts: join(folder, 'rollouts'),
  adapter: join(folder, 'adapter'),
});

/** The newest first. */
export function listRuns(workspace: Workspace): TrainingRun[] {
  const parent = runsFolder(workspace);
  const runs = (existsSync(parent) ? readdirSync(parent) : []).flatMap((name): TrainingRun[] => {
    const folder = join(parent, name);
    const files = filesOf(folder);
    const plan = readSavedJson<Plan>(files.plan);
    if (!plan) return [];
    const lastStepAt = statSync(files.steps, { throwIfNoEntry: false })?.mtime.toISOString();
    const steps = readSteps(folder);
    return [{ name, folder, ...plan, steps, lastStepAt, report: readSavedJson(files.report) }];
  });
  return runs.sort((a, b) => b.startedAt.localeCompare(a.startedAt));
}

export function readSteps(folder: string): TrainingStep[] {
  const path = filesOf(folder).steps;
  if (!existsSync(path)) return [];
  const lines = readFileSync(path, 'utf8').split('\n');
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}
