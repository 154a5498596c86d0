import { namesRecipient } from '../../skill/procedure/recipients.ts';
import { stepId } from '../../skill/procedure/steps.ts';
import type { BasicStep, Parameter, Scalar, Slot } from '../../skill/procedure.ts';
import { prevailing, share, tally } from '../../text/tally.ts';
import { isSteadyFolder, placeOfKey } from '../actions/places.ts';
import type { Role } from '../actions/roles.ts';
import type { Move, Trace } from '../actions/trace.ts';
import { isOneOff } from '../actions/values.ts';
import { idsOf, sessionsOf } from '../evidence.ts';
import { areaBehind, DOCUMENTATION, kindOfFiles } from './areas.ts';
import type { Sequence } from './order.ts';
import { isScalar, Parameters } from './parameters.ts';
import type { Pattern } from './pattern.ts';
import { type Gap, shellTemplate } from './shell-step.ts';

/** A step, with what its line in the skill needs. */
export interface MinedStep {
  key: string;
  role?: Role;
  step: BasicStep;
  /** The share of runs that took it. */
  frequency: number;
  /** The folder or kind of file whose edits call for an optional check. */
  area?: string;
  episodes: string[];
  gaps: Gap[];
}

export interface MinedProcedure {
  steps: MinedStep[];
  parameters: Parameter[];
}

/** The shares of runs in which an argument must be the same, and a step must be repeated. */
const CONSTANT = 0.9;
const LOOP = 0.4;
const FEWEST_EXAMPLES = 3;

/**
 * Turns a pattern into steps with their usual arguments, and parameters for the rest.
 * The wording comes from `own`, the runs that are no part of a larger routine.
 */
export function procedureOf(pattern: Sequence, own: Trace[], traces: Trace[]): MinedProcedure {
  const { order } = pattern;
  const parameters = new Parameters(order, own);

  const steps = order.map((key, index): MinedStep => {
    const pool = pattern.occasional.includes(key) ? traces : pattern.runs;
    const taking = pool.filter((run) => run.keys.has(key));
    const examples = exampleMoves(order, index, own);
    const moves =
      examples.length >= FEWEST_EXAMPLES ? examples : exampleMoves(order, index, taking);
    const optional = !pattern.required.includes(key) || undefined;
    const repeats = share(own, (run) => loopsOver(run, key)) >= LOOP || undefined;
    const { body, gaps } = bodyOf(moves, index, parameters);
    return {
      key,
      role: moves[0]?.role,
      step: { id: stepId(index), ...body, optional, repeats },
      gaps,
      frequency: share(pattern.runs, (run) => run.keys.has(key)),
      area: optional && pattern.role === 'check' ? areaOfStep(taking, pattern, traces) : undefined,
      episodes: idsOf(taking),
    };
  });
  return { steps, parameters: parameters.all };
}

function areaOfStep(taking: Trace[], pattern: Pattern, traces: Trace[]): string | undefined {
  const area = areaBehind(taking, traces);
  return area === kindOfFiles(pattern.runs) || area === DOCUMENTATION ? undefined : area;
}

/** The move of each run that stands for a step, from the runs where it worked if there are any. */
function exampleMoves(order: string[], index: number, runs: readonly Trace[]): Move[] {
  const key = order[index];
  const isReturn = order.indexOf(key ?? '') < index;
  const moves = runs.flatMap((run) => {
    // A step that comes back is told apart by the step that it leads to.
    const isStep = (move: Move, at: number) =>
      move.key === key && (!isReturn || run.moves[at + 1]?.key === order[index + 1]);
    const all = run.moves.filter(isStep);
    return all.find((move) => move.worked) ?? all[0] ?? [];
  });
  const worked = moves.filter((move) => move.worked);
  return worked.length ? worked : moves;
}

/** The step at `index` without its id, from the moves that stand for it. */
export function bodyOf(moves: Move[], index: number, parameters: Parameters) {
  const { action, key = '' } = moves[0] ?? {};
  switch (action?.kind) {
    case 'shell':
      return shellBody(moves, index, parameters);
    case 'tool': {
      const args = toolArguments(moves, index, parameters);
      return { gaps: [], body: { kind: 'tool', tool: action.name, args } as const };
    }
    case 'skill': {
      const given = moves.map((move) => (move.action.kind === 'skill' ? move.action.args : ''));
      const usual = prevailing(given, 0.5);
      const args = usual && !isOneOff(usual) ? usual : undefined;
      return { gaps: [], body: { kind: 'slash', name: action.name, args } as const };
    }
    default:
      return { gaps: [], body: { kind: 'edit', path: placeOfKey(key) } as const };
  }
}

function shellBody(moves: Move[], index: number, parameters: Parameters) {
  const uses = moves.flatMap(({ command, episode }) => (command ? { command, episode } : []));
  const template = shellTemplate(uses).map((word) =>
    typeof word === 'string' ? word : { ...word, slot: parameters.declareGap(word, index) },
  );
  const gaps = template.filter((word) => typeof word !== 'string');
  const words = template.map((word) =>
    typeof word === 'string' ? word : { slot: word.slot, prefix: word.prefix },
  );
  return { gaps, body: { kind: 'shell', folder: usualFolder(moves), words } as const };
}

/** Git and `gh` do the same in any folder of the project. */
function usualFolder(moves: Move[]): string | undefined {
  const folders = moves.map(({ command }) => command?.folder);
  const usual = prevailing(folders, 0.5);
  const runsAnywhere = /^(git|gh) /.test(moves[0]?.key ?? '');
  return usual && isSteadyFolder(usual) && !runsAnywhere ? usual : undefined;
}

function toolArguments(moves: Move[], index: number, parameters: Parameters) {
  const calls = new Map(
    moves.map(({ episode, action }) => [episode, action.kind === 'tool' ? action.args : {}]),
  );
  const args: Record<string, Scalar | Slot> = {};
  for (const [name, times] of tally([...calls.values()].flatMap(Object.keys))) {
    if (times < calls.size / 3) break;
    const values = [...calls.values()].map((call) => call[name]);
    const usual = prevailing(values, CONSTANT);
    const isConstant =
      isScalar(usual) &&
      !isOneOff(String(usual)) &&
      !namesRecipient(name) &&
      sessionsOf(moves) >= FEWEST_EXAMPLES;
    args[name] = isConstant
      ? usual
      : { slot: parameters.declareArgument(name, index, (run) => calls.get(run.episode)?.[name]) };
  }
  return args;
}

/** The same effect several times in a row, each time on something else. */
function loopsOver({ moves }: Trace, key: string): boolean {
  return moves.some((move, i) => {
    const next = moves[i + 1];
    if (move.key !== key || next?.key !== key || move.role !== 'effect') return false;
    return JSON.stringify(move.action) !== JSON.stringify(next.action);
  });
}
