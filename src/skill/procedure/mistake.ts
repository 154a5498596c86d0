import type { core } from 'zod/mini';
import { STEP_KEYS } from './schema.ts';

export type Path = PropertyKey[];

/** Something wrong at one place in a `wonted.yaml`. */
export class Mistake extends Error {
  readonly path: Path;

  constructor(path: Path, message: string) {
    super(message);
    this.path = path;
  }
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text (in quotes, if it starts with a brace)',
  array: 'a list',
  tuple: 'a list',
  object: 'a map',
  record: 'a map',
  boolean: 'true or false',
  number: 'a number',
};

/** The first of a schema's issues, in words. They must come with their input. */
export function mistakeOf(issues: core.$ZodIssue[], outer: Path = []): Mistake {
  // A misspelt key is also the reason why the right one is missing.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const path = [...outer, ...(issue?.path ?? [])];
  switch (issue?.code) {
    case 'unrecognized_keys':
      return new Mistake([...path, issue.keys[0] ?? ''], 'there is no such key here');
    case 'invalid_type':
      if (issue.input === undefined) return new Mistake(path, 'it is missing');
      return new Mistake(path, `it must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`);
    case 'invalid_value':
      return new Mistake(path, `it must be ${issue.values.join(' or ')}`);
    case 'invalid_union':
      return mistakeInUnion(issue, path);
    default:
      return new Mistake(path, issue?.message ?? 'it is not valid');
  }
}

function mistakeInUnion({ errors, input }: core.$ZodIssueInvalidUnion, path: Path): Mistake {
  if (errors.length === STEP_KEYS.length) {
    const meant = errors[STEP_KEYS.findIndex((key) => key in Object(input))];
    if (meant) return mistakeOf(meant, path);
    return new Mistake(path, `a step needs one of ${STEP_KEYS.join(', ')}`);
  }
  const meant = errors.find(([first]) => first?.path.length) ?? errors[0];
  return meant ? mistakeOf(meant, path) : new Mistake(path, 'there is no such kind');
}
