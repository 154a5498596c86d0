import { diffArrays } from 'diff';
import type { Action, Episode } from '../../episode/episode.ts';
import { ranWithoutFailing } from '../../episode/episode.ts';
import { basicSteps } from '../../skill/procedure/steps.ts';
import type { BasicStep, Step, Text } from '../../skill/procedure.ts';
import { sum } from '../../text/tally.ts';

export const LEAST_AGREEMENT = 0.8;
const SUBCOMMAND = /^[a-z][a-z-]*$/;

/** The tools that did an episode's work, in order. A call that failed or never ran did none. */
export function toolsOf({ calls }: Episode): string[] {
  const done = calls.filter(ranWithoutFailing);
  const actions = done.flatMap((call) => call.actions).filter(({ kind }) => kind !== 'read');
  return withoutRepeats(actions.map(toolOfAction));
}

export const planOf = (steps: Step[]) => withoutRepeats(basicSteps(steps).map(toolOfStep));

/** The executor follows the best match that has steps. */
export const planAmong = (recalled: { plan: string[] }[]) =>
  recalled.find(({ plan }) => plan.length > 0)?.plan ?? [];

/** The F1 of the longest common subsequence. */
export function agreementOf(plan: string[], recorded: string[]): number {
  const common = diffArrays(plan, recorded).filter(({ added, removed }) => !added && !removed);
  return (2 * sum(common, ({ count }) => count)) / Math.max(plan.length + recorded.length, 1);
}

export const agrees = (plan: string[], recorded: string[]) =>
  agreementOf(plan, recorded) >= LEAST_AGREEMENT;

function toolOfAction(action: Action): string {
  if (action.kind === 'shell') return commandOf(action.words);
  return 'name' in action ? action.name : 'edit';
}

function toolOfStep(step: BasicStep): string {
  if (step.kind === 'shell') return commandOf(step.words);
  if (step.kind === 'tool') return step.tool;
  return step.kind === 'slash' ? step.name : 'edit';
}

/** Like `ls`, or `git commit`. */
function commandOf(words: Text[]): string {
  const [program = '', next = ''] = words.map((word) => (typeof word === 'string' ? word : ''));
  return SUBCOMMAND.test(next) ? `${program} ${next}` : program;
}

/** A step that is done for each of several items is one step. */
const withoutRepeats = (tools: string[]) => tools.filter((tool, at) => tool !== tools[at - 1]);
