import { lineOf } from '../skill/command-text.ts';
import { basicSteps } from '../skill/procedure/steps.ts';
import { filled, slotsIn } from '../skill/procedure/values.ts';
import type { BasicStep, Binding, Procedure, Scalar } from '../skill/procedure.ts';
import { daysIn, isoDay } from '../text/dates.ts';
import { words } from '../text/tokens.ts';

export interface PlannedCall {
  tool: string;
  args: Record<string, unknown>;
}

/** Values are looked for at the start of a request. What comes later was most likely pasted. */
const LONGEST_REQUEST = 2000;

/** The calls that a routine expects, with the arguments that are known before it runs. */
export function planOf(
  { steps, parameters }: Procedure,
  request: string,
  now: Date,
): PlannedCall[] {
  const values = new Map<string, Scalar>();
  for (const { name, type, bindings = [], default: usual } of parameters) {
    const value = firstValue(bindings, request, now) ?? usual;
    if (value === undefined || typeof value === 'object') continue;
    if (type === 'number' && Number.isNaN(Number(value))) continue;
    values.set(name, type === 'number' ? Number(value) : value);
  }
  return basicSteps(steps).map((step) => callOf(step, values));
}

function callOf(step: BasicStep, values: ReadonlyMap<string, Scalar>): PlannedCall {
  switch (step.kind) {
    case 'shell':
      return { tool: 'shell', args: { command: lineOf(step, values) } };
    case 'edit':
      return { tool: 'edit', args: { path: step.path } };
    case 'slash':
      return { tool: 'skill', args: { name: step.name, args: step.args } };
    case 'tool': {
      const known = Object.entries(step.args)
        .filter(([, value]) => slotsIn(value).every((slot) => values.has(slot)))
        .map(([name, value]) => [name, filled(value, (slot) => values.get(slot))]);
      return { tool: step.tool, args: Object.fromEntries(known) };
    }
  }
}

export function firstValue(bindings: Binding[], request: string, now: Date): Scalar | undefined {
  const typed = request.slice(0, LONGEST_REQUEST).trim();
  for (const binding of bindings) {
    const value = valueIn(typed, binding, now);
    if (value !== undefined) return value;
  }
  return undefined;
}

function valueIn(request: string, binding: Binding, now: Date): Scalar | undefined {
  switch (binding.from) {
    case 'request':
      return textBetween(request, binding.after, binding.before);
    case 'choice': {
      const said = words(request).map((word) => word.replace(/'s$/, ''));
      const named = binding.choices.filter(({ phrase }) => said.includes(phrase));
      return named.length === 1 ? named[0]?.value : undefined;
    }
    case 'date': {
      const day = daysIn(request).at(binding.which === 'first' ? 0 : -1);
      return day && isoDay(day, binding.near ? new Date(`${binding.near}-15`) : now) + binding.time;
    }
    case 'result':
      return undefined;
  }
}

function textBetween(request: string, leads: string[], ends: string[]): string | undefined {
  for (const lead of leads) {
    const at = indexOfWord(request, lead, 0);
    if (at < 0) continue;
    const start = at + lead.length;
    const stops = ends.map((end) => (end ? indexOfWord(request, end, start + 1) : request.length));
    const stop = Math.min(...stops.filter((index) => index > start));
    if (stop <= request.length) return request.slice(start, stop);
  }
  return undefined;
}

/** Finds lower-case `part`, but not inside a longer word: "on" is not in "month". */
function indexOfWord(text: string, part: string, from: number): number {
  const lower = text.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
  const joins = (i: number) => i > 0 && /^[a-z]{2}$/.test(lower.slice(i - 1, i + 1));
  let at = lower.indexOf(part, from);
  while (at >= 0 && (joins(at) || joins(at + part.length))) at = lower.indexOf(part, at + 1);
  return at;
}
