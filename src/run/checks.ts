import type { RunReport } from '../library/api/run.ts';
import { holds, namesIn } from '../skill/procedure/expression.ts';
import { allSteps } from '../skill/procedure/steps.ts';
import type { Procedure, Step } from '../skill/procedure.ts';
import { messageOf } from '../text/error.ts';
import type { Frame } from './frame.ts';

type Verdicts = RunReport['checks'];

/** The checks run right after the last step whose result they read, and so before it is sent. */
export function stepsBeforeChecks({ steps, checks = [] }: Procedure): number {
  const checked = checks.flatMap((check) => (check.holds ? namesIn(check.holds) : []));
  const isChecked = ({ id, kind }: Step) =>
    kind === 'output' || kind === 'model' || checked.includes(id);
  const last = steps.findLastIndex((step) => allSteps([step]).some(isChecked));
  return last < 0 ? steps.length : last + 1;
}

/** Where no step has written output, the last result stands in for it. */
export function checkOutput(frame: Frame, result: unknown): Verdicts {
  const { checks = [] } = frame.skill.procedure;
  const names = frame.output ? frame.names : { ...frame.names, output: result };
  return checks.map(({ says, holds: condition }) => {
    try {
      return { says, holds: condition === undefined ? undefined : holds(condition, names) };
    } catch (error) {
      return { says: `${says} (${messageOf(error)})`, holds: false };
    }
  });
}

export const failedChecks = (verdicts: Verdicts) =>
  verdicts.filter((verdict) => verdict.holds === false).map(({ says }) => says);
