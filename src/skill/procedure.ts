import * as z from 'zod/mini';

const texts = z.array(z.string());
const scalar = z.union([z.string(), z.number(), z.boolean()]);

/** A slot stands for the value of the parameter that it names, after a `prefix` like `--base=`. */
const slot = z.strictObject({ slot: z.string(), prefix: z.optional(z.string()) });
const value = z.union([scalar, slot]);

const binding = z.discriminatedUnion('from', [
  /** The words of the request between one of `after` and one of `before`; `''` is its edge. */
  z.object({ from: z.literal('request'), after: texts, before: texts }),
  /** The value whose phrase the request holds. */
  z.object({
    from: z.literal('choice'),
    choices: z.array(z.object({ phrase: z.string(), value: scalar })),
  }),
  /**
   * The first or last day that the request names, as `YYYY-MM-DD` and then `time`. Its year is the
   * one nearest to today, or to the month `near` where the agent's own today was another.
   */
  z.object({
    from: z.literal('date'),
    which: z.enum(['first', 'last']),
    time: z.string(),
    near: z.optional(z.string()),
  }),
  /** The output of an earlier step, or one field of it. */
  z.object({ from: z.literal('result'), step: z.string(), field: z.optional(z.string()) }),
]);

const parameter = z.object({
  name: z.string(),
  type: z.enum(['string', 'number', 'boolean', 'json']),
  /** The first that gives a value holds. Failing all, it is left to whoever follows the skill. */
  bindings: z.optional(z.array(binding)),
});

const anyStep = {
  id: z.string(),
  optional: z.optional(z.boolean()),
  /** Usually done several times in a row, once for each item. */
  repeats: z.optional(z.boolean()),
};

const step = z.discriminatedUnion('kind', [
  z.object({
    ...anyStep,
    kind: z.literal('shell'),
    /** Where to run it, relative to the project. */
    folder: z.optional(z.string()),
    words: z.array(z.union([z.string(), slot])),
  }),
  z.object({
    ...anyStep,
    kind: z.literal('tool'),
    tool: z.string(),
    args: z.record(z.string(), value),
  }),
  /** A path that ends with a slash stands for a file in that folder. */
  z.object({ ...anyStep, kind: z.literal('edit'), path: z.string() }),
  z.object({
    ...anyStep,
    kind: z.literal('skill'),
    name: z.string(),
    args: z.optional(z.string()),
  }),
]);

const event = z.discriminatedUnion('on', [
  /** Files were edited. */
  z.object({ on: z.literal('edit') }),
  /** A command with all of `words` is about to run, or has failed with `error` in its output. */
  z.object({ on: z.literal('failure'), words: texts, error: z.optional(z.string()) }),
  /** Another skill has just been followed. */
  z.object({ on: z.literal('skill'), name: z.string() }),
]);

/** It holds for a `window` from each time of `cron`, or up to each matching `calendar` event. */
const time = z
  .strictObject({
    cron: z.optional(z.string()),
    window: z.optional(z.string().check(z.regex(/^[1-9]\d{0,2}[mhd]$/, 'write 30m, 4h or 2d'))),
    /** Words of an event's title. With `cron`, such an event must be on that day. */
    calendar: z.optional(z.string()),
  })
  .check(z.refine(({ cron, calendar }) => Boolean(cron || calendar), 'give cron or calendar'));

const triggers = z.object({
  keywords: z.optional(texts),
  /** Ways to ask. Each needs a word from all its parts, like `["open|raise", "pr"]`. */
  intents: z.optional(z.array(texts)),
  priority: z.optional(z.number()),
  events: z.optional(z.array(event)),
  /** The files that it is for: an ending like `*.go`, a folder like `docs/`, or a file. */
  files: z.optional(texts),
  times: z.optional(z.array(time)),
});

/** The machine-readable side of a skill, kept in `wonted.yaml` beside `SKILL.md`. */
export const procedureSchema = z.object({
  format: z.literal(1),
  scope: z.enum(['project', 'global']),
  triggers,
  parameters: z.array(parameter),
  steps: z.array(step),
  /** Keys of the profile, with the values that hold for this skill. */
  style: z.optional(z.record(z.string(), z.string())),
  /** Conditions that the output must meet. */
  checks: z.optional(z.array(z.object({ says: z.string(), holds: z.optional(z.string()) }))),
  uses: z.optional(texts),
  sharing: z.optional(z.enum(['private', 'team'])),
});

export type Procedure = z.infer<typeof procedureSchema>;
export type Step = z.infer<typeof step>;
export type Parameter = z.infer<typeof parameter>;
export type Binding = z.infer<typeof binding>;
export type Slot = z.infer<typeof slot>;
export type Scalar = z.infer<typeof scalar>;
export type TriggerEvent = z.infer<typeof event>;
export type Intent = string[];
export type TimeTrigger = z.infer<typeof time>;
