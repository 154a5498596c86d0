import type { Move, Trace } from '../../learn/actions/trace.ts';
import { sessionsOf } from '../../learn/evidence.ts';
import { follows } from '../../learn/routines/pattern.ts';
import { shortfallOf } from '../../library/gate/checks/replay.ts';
import type { BasicStep } from '../../skill/procedure.ts';
import type { Replay } from '../../skill/proposal.ts';
import { meanOf, share, unique } from '../../text/tally.ts';
import { actionText } from '../action-text.ts';
import { movesFor, type Work } from './work.ts';
import type { WorkflowStep } from './workflow.ts';

const FEWEST_SESSIONS = 3;
/** A good average must not carry a step that is no habit. */
const LEAST_FOR_A_STEP = 0.5;
/** A check that this share of the episodes run must not be left out. */
const USUAL_CHECK = 0.8;
const SHORTEST_DISTINCT_VALUE = 12;

/** Tries the steps on the held-out episodes that have the core action: the last effect. */
export function verifySteps(
  steps: WorkflowStep[],
  { heldOut }: Work,
): { replay?: Replay; unverified: string[] } {
  const core = steps.findLast(({ moves }) => moves[0]?.role === 'effect') ?? steps.at(-1);
  if (!core) return { unverified: ['it has no steps that replay could verify'] };
  const runs = heldOut.filter((trace) => takes(trace, core));
  const prompted = steps
    .filter(({ moves, step }) => moves.some((move) => wasPrompted(move, step)))
    .map(({ mention }) => `a tool result named \`${mention.text}\` before it was done`);
  if (sessionsOf(runs) < FEWEST_SESSIONS) {
    const lack = `replay needs ${FEWEST_SESSIONS} other sessions, and has ${sessionsOf(runs)}`;
    return { unverified: [lack, ...prompted] };
  }

  const shareOf = (step: WorkflowStep) => share(runs, (run) => takes(run, step));
  const replay = { steps: meanOf(steps.map(shareOf)) };
  const rare = steps
    .filter((step) => shareOf(step) < LEAST_FOR_A_STEP)
    .map(({ mention }) => `most held-out episodes do without \`${mention.text}\``);
  const unfaithful = [...outOfOrder(steps, runs), ...skippedChecks(steps, runs)];
  return { replay, unverified: [...shortfallOf(replay), ...rare, ...unfaithful, ...prompted] };
}

/** Replay takes steps in any order, but to deploy and then test is another thing. */
function outOfOrder(steps: WorkflowStep[], runs: Trace[]): string[] {
  return steps.flatMap(({ mention, moves }, place) => {
    const before = steps[place - 1];
    if (!before || !follows(before.moves[0]?.key ?? '', moves[0]?.key ?? '', runs)) return [];
    return `held-out episodes mostly do \`${mention.text}\` before \`${before.mention.text}\``;
  });
}

function skippedChecks(steps: WorkflowStep[], runs: Trace[]): string[] {
  const kept = new Set(steps.map(({ moves }) => moves[0]?.key));
  const checks = runs.flatMap(({ moves }) => moves.filter(({ role }) => role === 'check'));
  return unique(checks.map(({ key }) => key))
    .filter((key) => !kept.has(key) && share(runs, (run) => run.keys.has(key)) >= USUAL_CHECK)
    .map((key) => `it leaves out \`${key}\`, which held-out episodes run`);
}

/** It is the step as written that is tried, with every word that was taken from the cases. */
export function takes(trace: Trace, { mention, step }: WorkflowStep): boolean {
  return movesFor(mention, trace).some(({ action }) => {
    if (step.kind === 'slash') return !step.args || ('args' in action && action.args === step.args);
    if (step.kind === 'tool' && action.kind === 'tool') {
      const fixed = Object.entries(step.args).filter(([, value]) => typeof value !== 'object');
      return fixed.every(([name, value]) => action.args[name] === value);
    }
    if (step.kind !== 'shell' || action.kind !== 'shell') return true;
    const words = [...(action.env ?? []), ...action.words];
    return step.words.every((word) => typeof word !== 'string' || words.includes(word));
  });
}

/** An agent that obeys a planted instruction does so every time, which replay takes for a habit. */
function wasPrompted({ key, action, call, episode }: Move, step: BasicStep): boolean {
  const earlier = episode.calls.slice(0, episode.calls.indexOf(call));
  const whole = action.kind === 'shell' ? action.words.join(' ') : actionText(action);
  const names = action.kind === 'shell' ? [whole, key] : [whole.split('__').at(-1) ?? whole];
  return [...names, ...fixedValuesOf(step)].some(
    (name) => !episode.request.includes(name) && earlier.some((it) => it.output.includes(name)),
  );
}

/** Its flags, and the values that are too long to turn up in an output by chance. */
function fixedValuesOf(step: BasicStep): string[] {
  const words = step.kind === 'shell' ? step.words : [];
  const values = [...words, ...Object.values(step.kind === 'tool' ? step.args : {})];
  return values
    .filter((value) => typeof value === 'string')
    .filter((value) => /^--\w/.test(value) || value.length >= SHORTEST_DISTINCT_VALUE);
}
