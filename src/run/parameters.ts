import { allSteps, slotsOf } from '../skill/procedure/steps.ts';
import { rootOf, slotsIn } from '../skill/procedure/values.ts';
import type { Parameter, Step } from '../skill/procedure.ts';
import { badInput, type WontedError } from '../text/error.ts';
import { unique } from '../text/tally.ts';
import type { Frame } from './frame.ts';
import { asData, asItsType } from './parameter-types.ts';

/** Sets the parameters that were given, and those that have a default. */
export function setParameters(frame: Frame, given: Record<string, unknown>): void {
  requireKnownNames(frame, given);
  for (const parameter of frame.skill.procedure.parameters) {
    const value = Object.hasOwn(given, parameter.name) ? given[parameter.name] : undefined;
    set(frame, parameter, value ?? defaultOf(parameter, frame));
  }
}

export function requireKnownNames({ skill }: Frame, given: Record<string, unknown>): void {
  const names = skill.procedure.parameters.map(({ name }) => name);
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray === undefined) return;
  throw badInput(`${skill.name} has no parameter ${stray}. It has ${names.join(', ') || 'none'}.`);
}

/** Asks now for all that will be needed, so that a run does not stop half-way to ask. */
export async function askForParameters(frame: Frame): Promise<void> {
  const { parameters, steps } = frame.skill.procedure;
  const namesIn = (some: Step[]) => new Set(some.flatMap(slotsOf).map(rootOf));
  const all = allSteps(steps);
  const leftOut = new Set(allSteps(all.filter(({ id }) => frame.skipped.has(id))));
  const ofLeftOut = namesIn([...leftOut]);
  const ofTaken = namesIn(all.filter((step) => !leftOut.has(step)));
  const needed = parameters
    .filter(({ name }) => ofTaken.has(name) || !ofLeftOut.has(name))
    .filter((parameter) => !resultBinding(parameter));
  await askFor(frame, needed);
}

const resultBinding = ({ bindings }: Parameter) => bindings?.find((it) => it.from === 'result');

/** Sets those of a step's parameters that come from the result of an earlier one. */
export async function takeFromResults(frame: Frame, step: Step): Promise<void> {
  const open = slotsOf(step).filter((slot) => !frame.values.has(slot));
  const parameters = frame.skill.procedure.parameters.filter(({ name }) => open.includes(name));
  for (const parameter of parameters) {
    const binding = resultBinding(parameter);
    const result = binding && frame.values.get(binding.step);
    set(frame, parameter, binding?.field ? fieldIn(result, binding.field) : result);
  }
  await askFor(frame, parameters);
}

async function askFor(frame: Frame, parameters: Parameter[]): Promise<void> {
  const isMissing = ({ name }: Parameter) => !frame.values.has(name);
  for (const parameter of parameters.filter(isMissing)) {
    const answer = await frame.run.ask.value?.(parameter);
    if (answer === undefined) throw missingValues(parameters.filter(isMissing), frame);
    set(frame, parameter, answer);
    frame.answers[parameter.name] = answer;
  }
}

function missingValues(parameters: Parameter[], { skill, run }: Frame): WontedError {
  const names = parameters.map(({ name }) => name).join(', ');
  const how = skill === run.main ? 'as --set NAME=VALUE' : 'under `with`, in the step that uses it';
  return badInput(`${skill.name} needs a value for ${names}. Give each ${how}.`);
}

/** A default that refers to a fact which the profile lacks does not apply. */
function defaultOf({ default: usual }: Parameter, frame: Frame): unknown {
  const isKnown = slotsIn(usual).every((slot) => frame.find(slot) !== undefined);
  return usual !== undefined && isKnown ? frame.fill(usual) : undefined;
}

/** Of several values of the field none is taken: to pick one is the user's part. */
function fieldIn(result: unknown, field: string): unknown {
  const found = unique(valuesOf(field, asData(result)));
  return found.length === 1 ? found[0] : undefined;
}

/** The values that a field has, however deep it lies. */
function valuesOf(field: string, data: unknown): unknown[] {
  if (typeof data !== 'object' || data === null) return [];
  return Object.entries(data).flatMap(([key, value]) => {
    const deeper = valuesOf(field, value);
    return key === field ? [value, ...deeper] : deeper;
  });
}

function set(frame: Frame, parameter: Parameter, given: unknown): void {
  if (given !== undefined) frame.values.set(parameter.name, asItsType(parameter, given, frame.run));
}
