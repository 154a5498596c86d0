import { join } from 'node:path';
import type { Condition } from '../../library/api/eval.ts';
import type { Equipment } from './attempt.ts';
import type { Fold } from './folds.ts';
import type { Task } from './task.ts';

/** One attempt that a run must make. */
export interface Job {
  task: Task;
  stage: Condition | 'practice';
  repeat: number;
  /** Where its results are kept. No two jobs have the same. */
  folder: string;
  equipment?: Equipment;
}

export interface Design {
  tasks: Task[];
  conditions: Condition[];
  repeats: number;
  folds: Map<string, Fold>;
  out: string;
}

/**
 * In the order of work. A task's conditions follow each other, so that a provider's slow hour
 * meets them alike. Each repeat learns anew, since what is learned varies too.
 */
export function planOf(design: Design): Job[] {
  const { tasks, conditions, repeats } = design;
  const rounds = Array.from({ length: repeats }, (_, at) => at + 1);
  const jobs = rounds.flatMap((repeat) =>
    tasks.flatMap((task) => conditions.flatMap((it) => jobsFor(design, task, it, repeat))),
  );
  // The tasks of a fold share their practice.
  return [...new Map(jobs.map((job) => [job.folder, job])).values()];
}

function jobsFor({ folds, out }: Design, task: Task, stage: Condition, repeat: number): Job[] {
  const job = { task, stage, repeat, folder: join(out, stage, String(repeat), task.id) };
  if (stage === 'none') return [job];
  if (stage === 'given') return [{ ...job, equipment: { skills: task.skills } }];

  const { name = '', lessons = [] } = folds.get(task.id) ?? {};
  const practice: Job[] = [];
  let library: string | undefined;
  for (const [at, lesson] of lessons.entries()) {
    const folder = join(out, 'practice', String(repeat), name, String(at + 1));
    const equipment = { library, keepAs: join(folder, 'library'), daysAgo: lessons.length - at };
    practice.push({ task: lesson, stage: 'practice', repeat, folder, equipment });
    library = equipment.keepAs;
  }
  return [...practice, { ...job, equipment: { library } }];
}
