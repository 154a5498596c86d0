import { stepId } from '../../skill/procedure/steps.ts';
import type { Parameter, Scalar } from '../../skill/procedure.ts';
import { share } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';
import { bindingsOf } from './binding.ts';

const MOST_SAMPLES = 60;

type ValueIn = (run: Trace) => unknown;

export const isScalar = (value: unknown): value is Scalar =>
  value !== undefined && typeof value !== 'object';

/** Collects the parameters of one routine, whose steps have the keys in `order`. */
export class Parameters {
  readonly #order: readonly string[];
  readonly #runs: readonly Trace[];
  readonly #declared = new Map<string, { parameter: Parameter; valueIn: ValueIn }>();

  constructor(order: readonly string[], runs: readonly Trace[]) {
    this.#order = order;
    this.#runs = runs.slice(-MOST_SAMPLES);
  }

  get all(): Parameter[] {
    return [...this.#declared.values()].map(({ parameter }) => parameter);
  }

  /** Declares a parameter of the step at `index`, and finds where its value comes from. */
  declare(name: string, index: number, valueIn: ValueIn): void {
    if (this.#declared.has(name)) return;
    const runs = this.#runs.filter((run) => run.keys.has(this.#order[index] ?? ''));
    const samples = runs.map((run) => {
      const value = valueIn(run);
      const earlier = run.moves.flatMap(({ key, role, call }) => {
        const at = this.#order.indexOf(key);
        const isEarlierLook = role === 'look' && at >= 0 && at < index;
        return isEarlierLook ? { step: stepId(at), output: call.output } : [];
      });
      const { request, at } = run.origin;
      return { value: isScalar(value) ? value : undefined, request, at, earlier };
    });
    const known = runs.map(valueIn).find((value) => value !== undefined);
    const type = name === 'paths' && known === undefined ? 'list' : typeOf(known);
    this.#declared.set(name, { parameter: { name, type, bindings: bindingsOf(samples) }, valueIn });
  }

  /** Like `declare`, for a name that other steps may use for other things. Returns its own. */
  declareUnique(name: string, index: number, valueIn: ValueIn): string {
    const runs = this.#runs.filter((run) => valueIn(run) !== undefined);
    for (let n = 1; ; n++) {
      const choice = n === 1 ? name : `${name}_${n}`;
      const taken = this.#declared.get(choice);
      if (taken && share(runs, (run) => taken.valueIn(run) === valueIn(run)) < 0.9) continue;
      this.declare(choice, index, valueIn);
      return choice;
    }
  }
}

function typeOf(value: unknown): Parameter['type'] {
  const type = typeof value;
  if (type === 'object') return 'json';
  return type === 'number' || type === 'boolean' ? type : 'string';
}
