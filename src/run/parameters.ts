import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseOrUndefined } from '../hosts/json.ts';
import { allSteps, slotsOf } from '../skill/procedure/steps.ts';
import { asText, rootOf, slotsIn } from '../skill/procedure/values.ts';
import type { Parameter, Step } from '../skill/procedure.ts';
import { badInput, type WontedError } from '../text/error.ts';
import { expandHome, readNeeded } from '../text/file.ts';
import type { Run } from './context.ts';
import type { Frame } from './frame.ts';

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

/** Asks now for all that will be needed, so that a run does not stop half-way for want of it. */
export async function askForParameters(frame: Frame): Promise<void> {
  const { parameters, steps } = frame.skill.procedure;
  const namesIn = (some: Step[]) => new Set(some.flatMap(slotsOf).map(rootOf));
  const all = allSteps(steps);
  const leftOut = new Set(allSteps(all.filter(({ id }) => frame.skipped.has(id))));
  const spared = namesIn([...leftOut]);
  const used = namesIn(all.filter((step) => !leftOut.has(step)));
  const needed = parameters
    .filter(({ name }) => used.has(name) || !spared.has(name))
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
    if (answer === undefined) throw lackOf(parameters.filter(isMissing), frame);
    set(frame, parameter, answer);
    frame.answers[parameter.name] = answer;
  }
}

function lackOf(parameters: Parameter[], { skill, run }: Frame): WontedError {
  const names = parameters.map(({ name }) => name).join(', ');
  const how = skill === run.main ? 'as --set NAME=VALUE' : 'under `with`, in the step that uses it';
  return badInput(`${skill.name} needs a value for ${names}. Give each ${how}.`);
}

/** A default that rests on a fact which the profile lacks is none. */
function defaultOf({ default: usual }: Parameter, frame: Frame): unknown {
  const isKnown = slotsIn(usual).every((slot) => frame.find(slot) !== undefined);
  return usual !== undefined && isKnown ? frame.fill(usual) : undefined;
}

/** Of several such fields none is taken: to pick one is the user's part. */
function fieldIn(result: unknown, field: string): unknown {
  const found = new Set<unknown>();
  const data = typeof result === 'string' ? parseOrUndefined(result) : result;
  JSON.stringify(data, (key, value) => {
    if (key === field) found.add(value);
    return value;
  });
  return found.size === 1 ? [...found][0] : undefined;
}

function set(frame: Frame, { name, type }: Parameter, given: unknown): void {
  if (given === undefined) return;
  const value = READERS[type](given, frame.run);
  if (value === undefined) throw badInput(`${name} must be ${EXPECTED[type]}.`);
  frame.values.set(name, value);
}

const EXPECTED: Record<Parameter['type'], string> = {
  string: 'a text',
  number: 'a number',
  boolean: 'true or false',
  list: 'a list',
  json: 'JSON',
  file: 'the path of a file',
};

const asData = (given: unknown) => (typeof given === 'string' ? parseOrUndefined(given) : given);

/** Each gives nothing for a value that is not of its type. */
const READERS: Record<Parameter['type'], (given: unknown, run: Run) => unknown> = {
  string: asText,
  number: (given) => [asData(given)].find(Number.isFinite),
  boolean: (given) => [asData(given)].find((value) => typeof value === 'boolean'),
  json: asData,
  list: (given) =>
    [asData(given)].find(Array.isArray) ??
    asText(given)
      .split(/[,，\n]/)
      .flatMap((item) => item.trim() || []),
  file(given, { cwd, options, workspace }) {
    const path = resolve(cwd, expandHome(asText(given), workspace.userHome));
    options.confinement?.requireReadable(path);
    return existsSync(path) ? readNeeded(path) : undefined;
  },
};
