import * as z from 'zod/mini';
import { Mistake } from '../../skill/procedure/mistake.ts';
import { procedureFrom } from '../../skill/procedure/read.ts';
import type { Procedure } from '../../skill/procedure.ts';
import { terms } from '../../text/tokens.ts';
import type { Lesson } from './lesson.ts';
import { isNameless } from './name.ts';

// What a model is asked to add to a lesson. The form is flat, which every provider can enforce.

export const PLAN_INSTRUCTIONS = `\
Turn the user's description of a task into a procedure that a program runs step by step.

A step is one of these:
- run: one command line. There is no shell, so no pipe, &&, $VARIABLE or redirection.
- model: an instruction to a language model, which has no tools and sees only this text.
- output: a text to show the user.
A step's result is known by its id. {{id}} in a later step stands for it, {{today}} for the date, \
and {{name}} for a parameter, which is a value that the user must give each time.

Do only what the user described. Invent no program, path, address or recipient. \
If the task cannot be done with such steps, give none. Leave out when it is done. \
Write texts in the user's language, but ids and the name in English.

For "Summarise what changed in the docs since yesterday":
{"name":"docs-summary","requests":["summarise the docs changes"],"parameters":[],"steps":[\
{"id":"changes","kind":"run","text":"git log --since=yesterday --patch -- docs"},\
{"id":"summary","kind":"model","text":"Summarise these changes:\\n{{changes}}"},\
{"id":"result","kind":"output","text":"{{summary}}"}]}`;

const atMost = <Item extends z.ZodMiniType>(most: number, item: Item) =>
  z.array(item).check(z.maxLength(most));
/** A limit also stops a small model that has begun to repeat itself. */
const textUpTo = (length: number) => z.string().check(z.maxLength(length));
const identifier = z.string().check(z.regex(/^[a-z][a-z0-9_]{0,30}$/));

const fields = z.object({
  name: z.string().check(z.regex(/^[a-z][a-z0-9-]{0,40}$/)),
  /** Other short ways to ask for it. */
  requests: atMost(4, textUpTo(60)),
  parameters: atMost(5, z.object({ name: identifier, description: textUpTo(120) })),
  steps: atMost(
    12,
    z.object({ id: identifier, kind: z.enum(['run', 'model', 'output']), text: textUpTo(800) }),
  ),
});

export type Plan = z.infer<typeof fields>;

/** A plan is valid only if it reads as a `wonted.yaml` would. */
export const planSchema = fields.check((context) => {
  try {
    procedureOf(context.value);
  } catch (error) {
    if (!(error instanceof Mistake)) throw error;
    const { message, path } = error;
    context.issues.push({ code: 'custom', message, path, input: context.value });
  }
});

/** The name, the schedule, the style and the user's own words stay as the rules read them. */
export function withPlan(lesson: Lesson, plan: Plan): Lesson {
  const { parameters, steps } = procedureOf(plan);
  const { triggers } = lesson.procedure;
  // A single word would call the skill up far too often.
  const requests = plan.requests.filter((request) => terms(request).length > 1);
  const intents = [...(triggers.intents ?? []), ...requests.map((request) => [request])];
  return {
    ...lesson,
    name: isNameless(lesson.name) ? plan.name : lesson.name,
    procedure: { ...lesson.procedure, triggers: { ...triggers, intents }, parameters, steps },
  };
}

function procedureOf({ parameters, steps }: Plan): Procedure {
  return procedureFrom({
    parameters: Object.fromEntries(parameters.map(({ name, ...rest }) => [name, rest])),
    steps: steps.map(({ id, kind, text }) => ({ id, [kind]: text })),
  });
}
