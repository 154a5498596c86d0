import type { Move } from '../../learn/actions/trace.ts';
import { Parameters } from '../../learn/routines/parameters.ts';
import { bodyOf } from '../../learn/routines/procedure.ts';
import { stepId } from '../../skill/procedure/steps.ts';
import type { BasicStep, Parameter } from '../../skill/procedure.ts';
import { mostCommon } from '../../text/tally.ts';
import type { CallStep } from '../calls.ts';
import { type Mention, mentionsIn, movesFor, type Work } from './work.ts';

export interface WorkflowStep {
  mention: Mention;
  why?: string;
  /** What it stands for in the cases. */
  moves: Move[];
  step: BasicStep;
}

export interface Workflow {
  steps: WorkflowStep[];
  parameters: Parameter[];
  /** What the curator named, and no case has done with success. */
  unsupported: string[];
}

/**
 * The curator only points at what was done. Each step is then written from the actions themselves,
 * as the miner writes it, so no argument of the model's own gets into a procedure.
 */
export function workflowOf(named: CallStep[], work: Work): Workflow {
  const all = named.flatMap((it) => {
    const { do: text, why } = typeof it === 'string' ? { do: it, why: undefined } : it;
    return mentionsIn(text, work).map((mention, place) => ({
      mention,
      why: place === 0 ? why : undefined,
      moves: examplesOf(mention, work),
    }));
  });
  const supported = all.filter(({ moves }) => moves.length > 0);
  const order = supported.map(({ moves }) => moves[0]?.key ?? '');
  const parameters = new Parameters(order, work.seen);
  const steps = supported.map((it, index) => ({
    ...it,
    step: stepOf(it.moves, index, parameters),
  }));
  const unsupported = all.flatMap(({ moves, mention }) => (moves.length > 0 ? [] : mention.text));
  return { steps, parameters: parameters.all, unsupported };
}

/** One for each case. A bare `git` fits several actions, and stands for the commonest. */
function examplesOf(mention: Mention, { seen }: Work): Move[] {
  const isExample = ({ worked, role, action }: Move) =>
    action.kind !== 'read' && (worked || role === 'check');
  const byCase = seen.map((trace) => movesFor(mention, trace).filter(isExample));
  const key = mostCommon(byCase.flat().map((move) => move.key));
  return byCase.flatMap((moves) => moves.find((move) => move.key === key) ?? []);
}

function stepOf(moves: Move[], index: number, parameters: Parameters): BasicStep {
  const id = stepId(index);
  const action = moves[0]?.action;
  if (action && 'path' in action && action.path) return { id, kind: 'edit', path: action.path };
  return { id, ...bodyOf(moves, index, parameters).body };
}
