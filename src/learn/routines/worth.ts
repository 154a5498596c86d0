import { SUBAGENT } from '../../episode/episode.ts';
import { share } from '../../text/tally.ts';
import { knownGoal } from '../actions/conventions.ts';
import type { Trace } from '../actions/trace.ts';
import { meets, ROUTINE_BAR } from '../evidence.ts';
import type { Ask } from './asking.ts';
import { FREQUENT, shareInside } from './cover.ts';
import { type Pattern, stepsOf } from './pattern.ts';
import { FEWEST_RUNS } from './seeds.ts';

export const followsCode = (runs: Trace[]) => share(runs, (run) => run.code.length) >= 0.5;

/** Whether a pattern tells an agent anything that it would not do anyway. */
export function isWorthASkill(
  pattern: Pattern,
  runs: Trace[],
  asks: Ask[],
  all: Pattern[],
): boolean {
  const { role, core } = pattern;
  if (runs.length < FEWEST_RUNS) return false;
  if (role === 'skill') return true;
  if (role === 'check') return followsCode(runs) || !all.some((it) => isStepOf(it, pattern));

  const isLone = stepsOf(pattern).length === 1;
  // The host tells the agent of its subagents already.
  if (isLone && core.startsWith(SUBAGENT)) return false;
  if (asks.length >= 2) return true;
  if (!meets(runs, ROUTINE_BAR)) return false;
  if (followsCode(runs)) return true;
  return role !== 'edit' && (!isLone || runs.length >= FREQUENT || knownGoal(core) !== undefined);
}

/** Like a build that is only ever run on the way to a release, and so checks no change. */
const isStepOf = (other: Pattern, check: Pattern) =>
  other.role !== 'check' && other.required.includes(check.core) && shareInside(check, other) >= 0.7;
