import { messageOf } from '../../text/error.ts';
import type { Parameter, Procedure, ShellStep, Step, Text, Value } from '../procedure.ts';
import { putsValueInCode, splitLine } from './command-line.ts';
import { namesIn } from './expression.ts';
import { Mistake, mistakeOf, type Path } from './mistake.ts';
import {
  procedureSchema,
  type WrittenCommand,
  type WrittenParameter,
  type WrittenProcedure,
  type WrittenStep,
  type WrittenValue,
} from './schema.ts';
import { isCountedId, stepId } from './steps.ts';
import { BUILT_INS, mapFields, parseText, rootOf, slotsIn } from './values.ts';

/** Makes a procedure of what a `wonted.yaml` holds. Throws the first `Mistake` in it. */
export function procedureFrom(data: unknown): Procedure {
  const { data: written, error } = procedureSchema.safeParse(data, { reportInput: true });
  if (error) throw mistakeOf(error.issues);
  return new Reader().procedure(written);
}

/** Reads from top to bottom, and so knows which names each place may refer to. */
class Reader {
  #names = new Set<string>(BUILT_INS);
  readonly #taken = new Set<string>();
  #count = 0;

  procedure(written: WrittenProcedure): Procedure {
    const { scope = 'global', triggers = {}, parameters = {}, steps = [], style, checks } = written;
    return {
      ...written,
      format: 1,
      scope,
      triggers,
      parameters: Object.entries(parameters).map(([name, it]) => this.#parameter(name, it)),
      steps: this.#steps(steps, ['steps']),
      style: style && mapFields(style, String),
      checks: checks?.map(({ says, holds }, at) => ({
        says,
        holds: holds && this.#expression(holds, ['checks', at, 'holds']),
      })),
    };
  }

  #parameter(name: string, written: WrittenParameter | null): Parameter {
    const { default: usual, type = typeOf(usual), ...rest } = written ?? {};
    const path = ['parameters', name];
    const value = usual === undefined ? undefined : this.#value(usual, [...path, 'default']);
    this.#declare(name, path);
    return { name, type, ...rest, default: value };
  }

  #steps(steps: WrittenStep[], path: Path): Step[] {
    return steps.map((written, at) => {
      const index = this.#count++;
      const { id = stepId(index), optional, repeats } = written;
      const step = { id, ...this.#body(written, (key) => [...path, at, key]), optional, repeats };
      this.#declare(id, [...path, at, 'id']);
      return step;
    });
  }

  #body(step: WrittenStep, at: (key: string) => Path) {
    if ('run' in step) return this.#command(step, at);
    if ('tool' in step) {
      return { kind: 'tool', tool: step.tool, args: this.#fields(step.with, at('with')) } as const;
    }
    if ('model' in step) {
      const prompt = this.#text(step.model, at('model'));
      return { kind: 'model', prompt, returns: step.returns } as const;
    }
    if ('if' in step) {
      const condition = this.#expression(step.if, at('if'));
      const steps = this.#steps(step.then, at('then'));
      const otherwise = this.#steps(step.else ?? [], at('else'));
      return { kind: 'decision', condition, steps, otherwise } as const;
    }
    if ('each' in step) {
      const { as: item = 'item' } = step;
      const list = this.#expression(step.each, at('each'));
      const outer = this.#names;
      this.#names = new Set([...outer, item]);
      const steps = this.#steps(step.do, at('do'));
      this.#names = outer;
      return { kind: 'loop', list, item, steps } as const;
    }
    if ('skill' in step) {
      const args = this.#fields(step.with, at('with'));
      const steps = step.means && this.#steps(step.means, at('means'));
      return { kind: 'skill', name: step.skill, args, steps } as const;
    }
    if ('slash' in step) {
      const [, name = '', args] = /^\/?(\S*)\s*(.*)/s.exec(step.slash) ?? [];
      return { kind: 'slash', name, args: args || undefined } as const;
    }
    if ('edit' in step) return { kind: 'edit', path: step.edit } as const;
    return { kind: 'output', text: this.#text(step.output, at('output')) } as const;
  }

  #command(step: WrittenCommand, at: (key: string) => Path): Omit<ShellStep, 'id'> {
    const { run, folder, parse } = step;
    const path = at('run');
    const sources = Array.isArray(run) ? run : asMistakeAt(path, () => splitLine(run));
    const words = sources.map((word) => this.#text(String(word), path));
    const input = step.input === undefined ? undefined : this.#text(step.input, at('input'));

    if (words.length === 0) throw new Mistake(path, 'the command is empty');
    if (words[0] === 'cd') throw new Mistake(path, 'cd does not last. Give each step a folder');
    if (putsValueInCode(words, input)) {
      throw new Mistake(
        path,
        'a value would become code. Pass it after the script, as an argument',
      );
    }
    if (folder && slotsIn(parseText(folder)).length > 0) {
      throw new Mistake(at('folder'), 'a folder takes no values. Pass it as an argument');
    }
    return { kind: 'shell', words, folder, input, parse };
  }

  #fields(fields: Record<string, WrittenValue> | undefined, path: Path): Record<string, Value> {
    return mapFields(fields ?? {}, (value, name) => this.#value(value, [...path, name]));
  }

  #value(value: WrittenValue, path: Path): Value {
    if (typeof value === 'string') return this.#text(value, path);
    if (typeof value !== 'object') return value;
    if (!Array.isArray(value)) return { map: this.#fields(value, path) };
    return { list: value.map((it, at) => this.#value(it, [...path, at])) };
  }

  #text(source: string, path: Path): Text {
    const text = parseText(source);
    for (const slot of slotsIn(text)) {
      this.#require(this.#names.has(slot) ? slot : rootOf(slot), path);
    }
    return text;
  }

  #expression(source: string, path: Path): string {
    if (/^[^"']*\{\{/.test(source)) throw new Mistake(path, 'write its names without braces');
    for (const name of asMistakeAt(path, () => namesIn(source))) this.#require(name, path);
    return source;
  }

  #require(name: string, path: Path): void {
    if (this.#names.has(name)) return;
    const known = [...this.#names].filter((other) => !isCountedId(other));
    throw new Mistake(path, `nothing is called ${name} here. There are ${known.join(', ')}`);
  }

  #declare(name: string, path: Path): void {
    if (this.#taken.has(name)) throw new Mistake(path, `something else is called ${name}`);
    this.#taken.add(name);
    this.#names.add(name);
  }
}

function typeOf(usual: WrittenValue | undefined): Parameter['type'] {
  if (typeof usual === 'object') return Array.isArray(usual) ? 'list' : 'json';
  const type = typeof usual;
  return type === 'number' || type === 'boolean' ? type : 'string';
}

function asMistakeAt<Result>(path: Path, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw new Mistake(path, messageOf(error));
  }
}
