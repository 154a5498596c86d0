import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseOrUndefined } from '../hosts/json.ts';
import { asText } from '../skill/procedure/values.ts';
import type { Parameter } from '../skill/procedure.ts';
import { badInput } from '../text/error.ts';
import { expandHome, readNeeded } from '../text/file.ts';
import type { Run } from './context.ts';

interface Type {
  expected: string;
  /** Gives nothing for a value that is not of this type. */
  read(given: unknown, run: Run): unknown;
}

/** A text is read as JSON. */
export const asData = (given: unknown) =>
  typeof given === 'string' ? parseOrUndefined(given) : given;

const TYPES: Record<Parameter['type'], Type> = {
  string: { expected: 'a text', read: asText },
  number: { expected: 'a number', read: asNumber },
  boolean: { expected: 'true or false', read: asBoolean },
  list: { expected: 'a list', read: asList },
  json: { expected: 'JSON', read: asData },
  file: { expected: 'the path of a file', read: contentOf },
};

export function asItsType({ name, type }: Parameter, given: unknown, run: Run): unknown {
  const { expected, read } = TYPES[type];
  const value = read(given, run);
  if (value === undefined) throw badInput(`${name} must be ${expected}.`);
  return value;
}

export function asNumber(given: unknown): unknown {
  const number = typeof given === 'string' && given.trim() ? Number(given) : given;
  return Number.isFinite(number) ? number : undefined;
}

function asBoolean(given: unknown): boolean | undefined {
  const data = asData(given);
  return typeof data === 'boolean' ? data : undefined;
}

function asList(given: unknown): unknown[] {
  const data = asData(given);
  if (Array.isArray(data)) return data;
  const items = asText(given).split(/[,，\n]/);
  return items.map((item) => item.trim()).filter(Boolean);
}

function contentOf(given: unknown, { cwd, options, workspace }: Run): string | undefined {
  const path = resolve(cwd, expandHome(asText(given), workspace.userHome));
  options.confinement?.requireReadable(path);
  return existsSync(path) ? readNeeded(path) : undefined;
}
