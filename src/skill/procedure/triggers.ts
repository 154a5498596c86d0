import * as z from 'zod/mini';

export const texts = z.array(z.string());
export const scalar = z.union([z.string(), z.number(), z.boolean()]);

// The types are spelled out, so that the published ones need nothing of zod.

export interface Triggers {
  keywords?: string[];
  intents?: Intent[];
  priority?: number;
  events?: TriggerEvent[];
  /** The files that it is for: an ending like `*.go`, a folder like `docs/`, or a file. */
  files?: string[];
  times?: TimeTrigger[];
}

/** A way to ask. It needs a word from each of its parts, like `["open|raise", "pr"]`. */
export type Intent = string[];

export type TriggerEvent =
  /** Files were edited. */
  | { on: 'edit' }
  /** A command with all of `words` is about to run, or has failed with `error` in its output. */
  | { on: 'failure'; words: string[]; error?: string }
  /** Another skill has just been followed. */
  | { on: 'skill'; name: string };

/** Where in a request, or in what a step gave, the value of a parameter is found. */
export type Binding =
  /** The words of the request between one of `after` and one of `before`; `''` is its edge. */
  | { from: 'request'; after: string[]; before: string[] }
  /** The value whose phrase the request holds. */
  | { from: 'choice'; choices: { phrase: string; value: string | number | boolean }[] }
  /**
   * The first or last day that the request names, as `YYYY-MM-DD` and then `time`. Its year is the
   * one nearest to today, or to the month `near` where the agent's own today was another.
   */
  | { from: 'date'; which: 'first' | 'last'; time: string; near?: string }
  /** The output of an earlier step, or one field of it. */
  | { from: 'result'; step: string; field?: string };

/** It holds for a `window` from each time of `cron`, or up to each matching `calendar` event. */
export interface TimeTrigger {
  cron?: string;
  window?: string;
  /** Words of an event's title. With `cron`, such an event must be on that day. */
  calendar?: string;
}

export const binding = z.discriminatedUnion('from', [
  z.object({ from: z.literal('request'), after: texts, before: texts }),
  z.object({
    from: z.literal('choice'),
    choices: z.array(z.object({ phrase: z.string(), value: scalar })),
  }),
  z.object({
    from: z.literal('date'),
    which: z.enum(['first', 'last']),
    time: z.string(),
    near: z.optional(z.string()),
  }),
  z.object({ from: z.literal('result'), step: z.string(), field: z.optional(z.string()) }),
]) satisfies z.ZodMiniType<Binding>;

const event = z.discriminatedUnion('on', [
  z.object({ on: z.literal('edit') }),
  z.object({ on: z.literal('failure'), words: texts, error: z.optional(z.string()) }),
  z.object({ on: z.literal('skill'), name: z.string() }),
]);

const time = z
  .strictObject({
    cron: z.optional(z.string()),
    window: z.optional(z.string().check(z.regex(/^[1-9]\d{0,2}[mhd]$/, 'write 30m, 4h or 2d'))),
    calendar: z.optional(z.string()),
  })
  .check(z.refine(({ cron, calendar }) => Boolean(cron || calendar), 'give cron or calendar'));

export const triggers = z.strictObject({
  keywords: z.optional(texts),
  intents: z.optional(z.array(texts)),
  priority: z.optional(z.number()),
  events: z.optional(z.array(event)),
  files: z.optional(texts),
  times: z.optional(z.array(time)),
}) satisfies z.ZodMiniType<Triggers>;
