import * as z from 'zod/mini';
import type { Shape } from '../procedure.ts';
import { binding, scalar, texts, triggers } from './triggers.ts';

// A procedure as it is written in `wonted.yaml`. Editors show the descriptions.

export type WrittenValue =
  z.infer<typeof scalar> | WrittenValue[] | { [key: string]: WrittenValue };

function about<Schema extends z.ZodMiniType>(description: string, schema: Schema): Schema {
  z.globalRegistry.add(schema, { description });
  return schema;
}

const text = (description: string) => about(description, z.string());
const maybe = <Schema extends z.ZodMiniType>(description: string, schema: Schema) =>
  about(description, z.optional(schema));

const value: z.ZodMiniType<WrittenValue> = z.lazy(() =>
  z.union([scalar, z.array(value), z.record(z.string(), value)]),
);
const shape: z.ZodMiniType<Shape> = z.lazy(() =>
  z.union([z.enum(['string', 'number', 'boolean']), z.tuple([shape]), z.record(z.string(), shape)]),
);
const args = maybe('Its arguments, by name', z.record(z.string(), value));

const parameter = z.strictObject({
  type: z.optional(z.enum(['string', 'number', 'boolean', 'list', 'json', 'file'])),
  description: z.optional(z.string()),
  default: maybe('Without one, the value is asked for', value),
  bindings: maybe('Where in a request the value is found', z.array(binding)),
});

const anyStep = {
  id: maybe('The name by which later steps know its result', z.string()),
  optional: maybe('It is taken only when the user says so', z.boolean()),
  repeats: maybe('It is usually done once for each of several items', z.boolean()),
};

const plainSteps = [
  z.strictObject({
    run: about('One command, as a line or as words', z.union([z.string(), z.array(scalar)])),
    folder: maybe('Where to run it', z.string()),
    input: maybe('Its standard input', z.string()),
    parse: maybe('How to read what it prints', z.enum(['lines', 'json'])),
    ...anyStep,
  }),
  z.strictObject({ tool: text('Like mcp__SERVER__TOOL'), with: args, ...anyStep }),
  z.strictObject({
    model: text('What to ask the model'),
    returns: maybe('The fields of its answer', z.record(z.string(), shape)),
    ...anyStep,
  }),
  z.strictObject({ output: text('A text to add to the output'), ...anyStep }),
  z.strictObject({ edit: text('A file that a person or an agent must update'), ...anyStep }),
  z.strictObject({ slash: text("A slash command of the user's agent"), ...anyStep }),
] as const;

export type WrittenParameter = z.infer<typeof parameter>;
export type WrittenCommand = z.infer<(typeof plainSteps)[0]>;

type AnyStep = z.infer<z.ZodMiniObject<typeof anyStep>>;

export type WrittenStep =
  | z.infer<(typeof plainSteps)[number]>
  | (AnyStep & { if: string; then: WrittenStep[]; else?: WrittenStep[] })
  | (AnyStep & { each: string; as?: string; do: WrittenStep[] })
  | (AnyStep & { skill: string; with?: Record<string, WrittenValue>; means?: WrittenStep[] });

export const STEP_KEYS = ['run', 'tool', 'model', 'output', 'edit', 'slash', 'if', 'each', 'skill'];

const steps: z.ZodMiniType<WrittenStep[]> = z.lazy(() => z.array(step));

const step = z.union([
  ...plainSteps,
  z.strictObject({
    if: text('A condition in CEL'),
    // biome-ignore lint/suspicious/noThenProperty: it is the format's word, and holds no function
    then: steps,
    else: z.optional(steps),
    ...anyStep,
  }),
  z.strictObject({
    each: text('A list, in CEL'),
    as: maybe('The name of each item. The default is item', z.string()),
    do: steps,
    ...anyStep,
  }),
  z.strictObject({
    skill: text('The name of another skill'),
    with: args,
    means: maybe('Its steps spelled out, for where it is not in use', steps),
    ...anyStep,
  }),
]);

const check = z.strictObject({
  says: text('The condition in words'),
  holds: maybe('The condition in CEL', z.string()),
});

export const procedureSchema = z.strictObject({
  format: z.optional(z.literal(1)),
  name: maybe("The default is the folder's name", z.string()),
  description: maybe('What it does and when to use it', z.string()),
  scope: z.optional(z.enum(['project', 'global'])),
  triggers: z.optional(triggers),
  parameters: z.optional(z.record(z.string(), z.nullable(parameter))),
  steps: z.optional(steps),
  style: maybe('Keys of the profile, as they hold for this skill', z.record(z.string(), scalar)),
  checks: maybe('Conditions that the output must meet', z.array(check)),
  uses: maybe('Skills that it builds on, besides those that its steps name', texts),
  sharing: z.optional(z.enum(['private', 'team'])),
  polish: maybe(
    "A curator's wording of a mined skill",
    z.strictObject({
      name: z.optional(z.string()),
      description: z.optional(z.string()),
      reasons: z.optional(z.record(z.string(), z.string())),
      phrasings: z.optional(texts),
    }),
  ),
});

export type WrittenProcedure = z.infer<typeof procedureSchema>;
