import { stepId } from '../../skill/procedure/steps.ts';
import type { Parameter, Scalar } from '../../skill/procedure.ts';
import { share } from '../../text/tally.ts';
import type { Trace } from '../actions/trace.ts';
import { bindingsOf } from './binding.ts';
import { unnumbered } from './gap-name.ts';
import type { Gap } from './shell-step.ts';

const MOST_SAMPLES = 60;
/** The share of runs in which two slots must have had one value, to be one parameter. */
const SAME_VALUE = 0.9;
/** The agent makes these up, so they are never bound to a request or an output that has them. */
const WRITTEN_BY_AGENT = /^(paths|branch|message|title|body|endpoint)$/;

type ValueIn = (run: Trace) => unknown;

interface Declared {
  parameter: Parameter;
  valueIn: ValueIn;
  /** The first place in a command that it fills. */
  gap?: Gap;
}

export const isScalar = (value: unknown): value is Scalar =>
  value !== undefined && typeof value !== 'object';

/** Collects the parameters of one routine, whose steps have the keys in `order`. */
export class Parameters {
  readonly #order: readonly string[];
  readonly #runs: readonly Trace[];
  readonly #declared = new Map<string, Declared>();

  constructor(order: readonly string[], runs: readonly Trace[]) {
    this.#order = order;
    this.#runs = runs.slice(-MOST_SAMPLES);
  }

  get all(): Parameter[] {
    return [...this.#declared.values()].map(({ parameter }) => parameter);
  }

  /** Declares an argument of the tool at `index`. Returns the name of its parameter. */
  declareArgument(name: string, index: number, valueIn: ValueIn): string {
    const runs = this.#runs.filter((run) => valueIn(run) !== undefined);
    const isSame = (taken: Declared) =>
      share(runs, (run) => taken.valueIn(run) === valueIn(run)) >= SAME_VALUE;
    const choice = this.#nameFor(name, isSame);
    this.#declare(choice, index, { valueIn });
    return choice;
  }

  /** The same for a gap in a command. */
  declareGap(gap: Gap, index: number): string {
    // A variable's or a program's own name stays whole.
    const name = gap.values.length > 0 && !gap.prefix ? unnumbered(gap.slot) : gap.slot;
    const known = WRITTEN_BY_AGENT.test(name) ? [] : gap.values;
    const valueIn: ValueIn = (run) => known.find((it) => it.episode === run.episode)?.value;
    const isSame = (taken: Declared) =>
      agree(gap, taken.gap ?? { slot: name, values: this.#valuesOf(taken) });
    const choice = this.#nameFor(name, isSame);
    this.#declare(choice, index, { valueIn, gap });
    return choice;
  }

  #valuesOf({ valueIn }: Declared): Gap['values'] {
    return this.#runs.flatMap((run) => {
      const value = valueIn(run);
      return isScalar(value) ? { episode: run.episode, value: String(value), rest: [] } : [];
    });
  }

  /** The first of `name`, `name_2` and so on that is free, or that stands for the same value. */
  #nameFor(name: string, isSame: (taken: Declared) => boolean): string {
    for (let n = 1; ; n++) {
      const choice = n === 1 ? name : `${name}_${n}`;
      const taken = this.#declared.get(choice);
      if (!taken || isSame(taken)) return choice;
    }
  }

  /** Also finds where the value comes from. */
  #declare(name: string, index: number, { valueIn, gap }: Omit<Declared, 'parameter'>): void {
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
    const type = isList(name) && known === undefined ? 'list' : typeOf(known);
    const parameter: Parameter = { name, type, bindings: bindingsOf(samples) };
    this.#declared.set(name, { parameter, valueIn, gap });
  }
}

const isList = (name: string) => unnumbered(name) === 'paths';

/** Whether the runs that filled both gaps gave them one value. */
function agree(one: Gap, other: Gap): boolean {
  // No values are kept of a program's path or a variable before it. Their names tell them apart.
  if (one.values.length === 0 && other.values.length === 0) return one.slot !== 'value';
  const whole = ({ value, rest }: Gap['values'][number]) =>
    isList(one.slot) ? [value, ...rest].sort().join('\0') : value;
  const theirs = new Map(other.values.map((it) => [it.episode, whole(it)]));
  const inBoth = one.values.filter(({ episode }) => theirs.has(episode));
  return share(inBoth, (it) => whole(it) === theirs.get(it.episode)) >= SAME_VALUE;
}

function typeOf(value: unknown): Parameter['type'] {
  const type = typeof value;
  if (type === 'object') return 'json';
  return type === 'number' || type === 'boolean' ? type : 'string';
}
