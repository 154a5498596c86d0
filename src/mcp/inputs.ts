import * as z from 'zod';
import { FEEDBACK_VERDICTS } from '../library/requests.ts';

/** A key that is not known is an error, so that nothing a model meant is dropped unnoticed. */
function input<Shape extends z.ZodRawShape>(shape: Shape) {
  const cwd = z.string().optional().describe("The project's absolute path, if not the server's");
  return z.strictObject({ ...shape, cwd });
}

const name = z.string().describe("The skill's name, like count-words");
const version = z.int().min(1);
const description = z.string().describe('What it does and when to use it, in a sentence or two');
const instructions = z.string().describe('The Markdown of SKILL.md, without front matter');
const files = z
  .array(z.strictObject({ path: z.string(), content: z.string() }))
  .optional()
  .describe('Whole text files, under scripts/, tests/, references/, resources/ or assets/');

export const search = input({ query: z.string().describe("The task, in the user's words") });

export const read = input({
  name,
  file: z.string().optional().describe('The path of one file to read instead'),
  version: version.optional().describe('The default is the version in use'),
  request: z.string().optional().describe('The task, to choose the notes by'),
});

export const create = input({
  name,
  description,
  instructions,
  files,
  global: z.boolean().optional().describe("For every project. It needs the user's approval"),
});

export const update = input({
  name,
  based_on: version.describe('The latest version, as read_skill or your last write gave it'),
  reason: z.string().describe('Why it changes, in a line'),
  description: description.optional(),
  instructions: instructions.optional(),
  files,
  remove: z.array(z.string()).optional().describe('The paths of files to remove'),
});

export const teach = input({
  text: z.string().describe("What to do and when, in the user's words. Further lines are steps"),
  last: z.boolean().optional().describe("Take the steps from the work of the user's last request"),
  name: name.optional(),
  global: z.boolean().optional().describe('For every project'),
});

export const note = input({ name, text: z.string().describe('What the next use should know') });

export const feedback = input({
  name,
  verdict: z.enum(FEEDBACK_VERDICTS),
  request: z.string().optional().describe('What the user had asked for'),
  before: z.string().optional().describe('For a correction: what the skill produced'),
  after: z.string().optional().describe('For a correction: what the user made of it'),
});
