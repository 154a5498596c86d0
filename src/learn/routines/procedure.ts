import type { Parameter, Scalar, Slot, Step } from '../../skill/procedure.ts';
import type { Move, Role, Trace } from '../actions/trace.ts';
import { isOneOff } from '../actions/values.ts';
import { idsOf, sessionsOf } from '../evidence.ts';
import { prevailing, share, tally } from '../tally.ts';
import { bindingOf } from './binding.ts';
import { areaBehind } from './occasion.ts';
import { orderOf } from './order.ts';
import type { Pattern } from './pattern.ts';
import { type Gap, shellTemplate } from './shell-step.ts';

/** A step, with what its line in the skill needs. */
export interface MinedStep {
  key: string;
  role?: Role;
  step: Step;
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

const CONSTANT = 0.9;
const LOOP = 0.4;
const MOST_SAMPLES = 60;
/** Whom a message goes to is never filled in from history. */
const RECIPIENT = /^(to|b?cc)$|recipient|assignee|reviewer|channel|attendee|participant/i;
/** These turn up in requests and outputs because they name the work, not as their source. */
const WRITTEN_BY_AGENT = /^(paths|branch|head|message|title|body)$/;

const isScalar = (value: unknown): value is Scalar => typeof value !== 'object';
const firstMove = ({ moves }: Trace, key: string) =>
  moves.find((move) => move.key === key && move.worked) ?? moves.find((move) => move.key === key);

/** Runs in which the step worked, or failing those, any. */
function modelMoves(key: string, runs: readonly Trace[]): Move[] {
  const moves = runs.flatMap((run) => firstMove(run, key) ?? []);
  const worked = moves.filter((move) => move.worked);
  return worked.length ? worked : moves;
}

/** Turns a pattern into steps with their usual arguments, and parameters for the rest. */
export function procedureOf(pattern: Pattern, runs: Trace[], traces: Trace[]): MinedProcedure {
  const order = orderOf(pattern, runs);
  const idOf = (key: string) => `step-${order.indexOf(key) + 1}`;
  const parameters = new Map<string, Parameter>();

  /** Declares a parameter, and looks for where its value came from in each run. */
  function declare(name: string, key: string, valueIn: (run: Trace) => unknown): void {
    const taking = runs.filter((run) => run.keys.has(key)).slice(-MOST_SAMPLES);
    const before = order.slice(0, order.indexOf(key));
    const samples = taking.map((run) => {
      const value = valueIn(run);
      const outputs = run.moves.filter((move) => before.includes(move.key) && move.role === 'look');
      return {
        value: isScalar(value) ? value : undefined,
        request: run.episode.request,
        earlier: outputs.map((move) => ({ step: idOf(move.key), output: move.call.output })),
      };
    });
    const type = typeOf(taking.map(valueIn).find((value) => value !== undefined));
    parameters.set(name, { name, type, binding: bindingOf(samples) });
  }

  function toolArguments(key: string, moves: Move[]): Record<string, Scalar | Slot> {
    const calls = moves.map(argumentsOf);
    const usual = tally(calls.flatMap(Object.keys)).filter(([, n]) => n >= calls.length / 2);
    const entries = usual.map(([name]) => {
      const value = prevailing(
        calls.map((args) => args[name]),
        CONSTANT,
      );
      const isSteady = value !== undefined && isScalar(value) && !isOneOff(String(value));
      if (isSteady && sessionsOf(moves) >= 3 && !RECIPIENT.test(name)) return [name, value];
      const slot = parameters.has(name) ? `${name}_${parameters.size + 1}` : name;
      declare(slot, key, (run) => argumentsOf(firstMove(run, key))[name]);
      return [name, { slot }];
    });
    return Object.fromEntries(entries);
  }

  function bodyOf(key: string, moves: Move[]) {
    const action = moves[0]?.action;
    if (action?.kind === 'tool') {
      const args = toolArguments(key, moves);
      return { gaps: [], body: { kind: 'tool', tool: action.name, args } as const };
    }
    if (action?.kind === 'skill') {
      const given = moves.map((move) => (move.action.kind === 'skill' ? move.action.args : ''));
      const usual = prevailing(given, 0.5);
      const args = usual && !isOneOff(usual) ? usual : undefined;
      return { gaps: [], body: { kind: 'skill', name: action.name, args } as const };
    }
    if (action?.kind !== 'shell') {
      return { gaps: [], body: { kind: 'edit', path: key.slice('edit '.length) } as const };
    }
    const template = shellTemplate(
      moves.flatMap(({ command, episode }) => (command ? { command, episode } : [])),
    );
    const gaps = template.filter((word) => typeof word !== 'string');
    for (const { slot, values } of gaps) {
      if (parameters.has(slot)) continue;
      const valueIn = (run: Trace) => values.find(({ episode }) => episode === run.episode)?.value;
      declare(slot, key, WRITTEN_BY_AGENT.test(slot) ? () => undefined : valueIn);
    }
    const words = template.map((word) =>
      typeof word === 'string' ? word : { slot: word.slot, prefix: word.prefix },
    );
    return { gaps, body: { kind: 'shell', words } as const };
  }

  const steps = order.map((key, i): MinedStep => {
    const isOccasional = pattern.occasional.includes(key);
    const taking = (isOccasional ? traces : pattern.runs).filter((run) => run.keys.has(key));
    const own = modelMoves(key, runs);
    const moves = own.length >= 3 ? own : modelMoves(key, taking);
    const { body, gaps } = bodyOf(key, moves);
    const step: Step = {
      id: `step-${i + 1}`,
      ...body,
      optional: !pattern.required.includes(key) || undefined,
      repeats: share(runs, (run) => loopsOver(run, key)) >= LOOP || undefined,
    };
    const area = step.optional && pattern.role === 'check' ? areaBehind(taking, traces) : undefined;
    const frequency = share(pattern.runs, (run) => run.keys.has(key));
    return { key, role: moves[0]?.role, step, gaps, frequency, area, episodes: idsOf(taking) };
  });
  return { steps, parameters: [...parameters.values()] };
}

function argumentsOf(move: Move | undefined): Record<string, unknown> {
  return move?.action.kind === 'tool' ? move.action.args : {};
}

function typeOf(value: unknown): Parameter['type'] {
  const type = typeof value;
  if (type === 'object') return 'json';
  return type === 'number' || type === 'boolean' ? type : 'string';
}

/** The same effect several times in a row, each time on something else. */
function loopsOver({ moves }: Trace, key: string): boolean {
  return moves.some((move, i) => {
    const next = moves[i + 1];
    if (move.key !== key || next?.key !== key || move.role !== 'effect') return false;
    return JSON.stringify(move.action) !== JSON.stringify(next.action);
  });
}
