import type {
  Condition,
  Cost,
  EvalReport,
  Measures,
  Outcome,
  Scored,
} from '../../library/api/eval.ts';
import { count, groupBy, meanOf, sum } from '../../text/tally.ts';
import { type Bounds, CHANGE_OF_RATE, estimate, RATE } from './estimate.ts';
import type { Job } from './plan.ts';

export interface Finished {
  job: Job;
  outcome: Outcome;
  activeSkills: number;
}

type Measure = keyof Measures;

export function summarize(finished: Finished[], conditions: Condition[]) {
  const attempts = finished.flatMap(({ job: { task, stage, repeat }, outcome }) =>
    stage === 'practice'
      ? []
      : { task: task.id, family: task.family, condition: stage, repeat, ...outcome },
  );
  return { ...compare(attempts, conditions), practice: practiceIn(finished), attempts };
}

function practiceIn(finished: Finished[]): EvalReport['practice'] {
  const practice = finished.filter(({ job }) => job.stage === 'practice');
  const tried = finished.filter(({ job }) => job.stage === 'learned');
  const folders = new Set(tried.map(({ job }) => job.equipment?.library));
  const libraries = practice.filter(({ job }) => folders.has(job.equipment?.keepAs));
  const total = (cost: keyof Cost) => sum(practice, ({ outcome }) => outcome[cost]);
  return {
    attempts: practice.length,
    steps: total('steps'),
    tokens: total('tokens'),
    seconds: total('seconds'),
    libraries: libraries.length,
    activeSkills: sum(libraries, ({ activeSkills }) => activeSkills),
  };
}

/** Every task must have been tried in every condition. The first condition is the baseline. */
export function compare(
  attempts: Scored[],
  conditions: Condition[],
): Pick<EvalReport, 'conditions' | 'changes'> {
  const tasks = [...groupBy(attempts, ({ task }) => task).values()];

  function measures(
    figureOf: (task: Scored[], measure: Measure) => number,
    rate: Bounds,
  ): Measures {
    const observe = (measure: Measure) =>
      tasks.map((task) => ({ family: task[0]?.family ?? '', value: figureOf(task, measure) }));
    const cost = (measure: keyof Cost) => estimate(observe(measure));
    const success = estimate(observe('success'), rate);
    return { success, steps: cost('steps'), tokens: cost('tokens'), seconds: cost('seconds') };
  }

  const level = (condition: Condition) => ({
    condition,
    used: count(attempts, (it) => it.condition === condition && it.skills.used.length > 0),
    ...measures((task, measure) => meanIn(condition, task, measure), RATE),
  });
  const change = (condition: Condition, baseline: Condition) => ({
    condition,
    baseline,
    ...measures(
      (task, measure) => meanIn(condition, task, measure) - meanIn(baseline, task, measure),
      CHANGE_OF_RATE,
    ),
  });

  const [baseline = 'none', ...others] = conditions;
  return { conditions: conditions.map(level), changes: others.map((it) => change(it, baseline)) };
}

function meanIn(condition: Condition, attempts: Scored[], measure: Measure): number {
  const own = attempts.filter((attempt) => attempt.condition === condition);
  return meanOf(own.map((attempt) => Number(attempt[measure])));
}
