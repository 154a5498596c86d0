import * as z from 'zod/mini';

export const texts = z.array(z.string());
export const scalar = z.union([z.string(), z.number(), z.boolean()]);

/** Where in a request, or in what a step gave, the value of a parameter is found. */
export const binding = z.discriminatedUnion('from', [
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

export const triggers = z.strictObject({
  keywords: z.optional(texts),
  /** Ways to ask. Each needs a word from all its parts, like `["open|raise", "pr"]`. */
  intents: z.optional(z.array(texts)),
  priority: z.optional(z.number()),
  events: z.optional(z.array(event)),
  /** The files that it is for: an ending like `*.go`, a folder like `docs/`, or a file. */
  files: z.optional(texts),
  times: z.optional(z.array(time)),
});

export type Binding = z.infer<typeof binding>;
export type Triggers = z.infer<typeof triggers>;
export type TriggerEvent = z.infer<typeof event>;
export type TimeTrigger = z.infer<typeof time>;
