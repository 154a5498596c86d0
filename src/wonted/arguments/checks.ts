import { badInput } from '../../text/error.ts';

// Checks of a value's type alone, for callers whom no compiler has checked. They are written by
// hand, because to load a schema library would take longer than a recall.

/** Throws `bad-input` if the value, which the caller knows by this name, has the wrong type. */
export type Check = (value: unknown, name: string) => void;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** It never quotes the value, which may be a secret. */
function kindOf(value: unknown): string {
  if (value === undefined) return 'missing';
  if (value === null || Number.isNaN(value)) return String(value);
  if (Array.isArray(value)) return 'an array';
  if (value instanceof Promise) return 'a promise';
  return isObject(value) ? 'an object' : `a ${typeof value}`;
}

function mismatch(value: unknown, name: string, wanted: string): Error {
  return badInput(`${name} must be ${wanted}, but is ${kindOf(value)}.`);
}

function is(wanted: string, holds: (value: unknown) => boolean): Check {
  return (value, name) => {
    if (!holds(value)) throw mismatch(value, name, wanted);
  };
}

export const string = is('a string', (it) => typeof it === 'string');
export const number = is('a number', (it) => typeof it === 'number' && !Number.isNaN(it));
export const boolean = is('a boolean', (it) => typeof it === 'boolean');
export const callback = is('a function', (it) => typeof it === 'function');
export const signal = is('an AbortSignal', (it) => it instanceof AbortSignal);

export const booleanOr = (type: 'string' | 'function'): Check =>
  is(`a boolean or a ${type}`, (it) => typeof it === 'boolean' || typeof it === type);

export function oneOf(choices: readonly unknown[]): Check {
  return (value, name) => {
    if (!choices.includes(value)) throw badInput(`${name} must be one of: ${choices.join(', ')}.`);
  };
}

export function optional(check: Check): Check {
  return (value, name) => {
    if (value !== undefined) check(value, name);
  };
}

export function arrayOf(check: Check): Check {
  return (value, name) => {
    if (!Array.isArray(value)) throw mismatch(value, name, 'an array');
    for (const [place, item] of value.entries()) check(item, `${name}[${place}]`);
  };
}

export const strings = arrayOf(string);

/** The compiler asks for a check of each field of the type. Other fields pass. */
export function object<Type>(fields: Record<keyof Type, Check>): Check {
  return (value, name) => {
    if (!isObject(value) || value instanceof Promise) throw mismatch(value, name, 'an object');
    for (const [key, check] of Object.entries<Check>(fields)) check(value[key], `${name}.${key}`);
  };
}

export const anyObject = object({});

/** An object in which each field may be left out. */
export function partial<Type>(fields: Record<keyof Type, Check>): Check {
  const entries = Object.entries<Check>(fields).map(([key, check]) => [key, optional(check)]);
  return object(Object.fromEntries(entries));
}

/** One that may also be left out as a whole. */
export const options = <Type>(fields: Record<keyof Type, Check>) => optional(partial(fields));

export function recordOf(check: Check): Check {
  return (value, name) => {
    if (!isObject(value)) throw mismatch(value, name, 'an object');
    for (const [key, item] of Object.entries(value)) check(item, `${name}.${key}`);
  };
}
