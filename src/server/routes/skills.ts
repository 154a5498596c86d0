import * as z from 'zod/mini';
import { CONDITIONS } from '../../library/upkeep/condition.ts';
import { KINDS, STATES } from '../../skill/skill.ts';
import { route } from '../route.ts';

export const skillsRoutes = {
  'GET /skills': route({
    summary: 'List the skills, in every state',
    input: z.object({}),
    call: (library) => library.list(),
  }),
  'GET /search': route({
    summary: 'Find skills by words, state, kind, project and health, a page at a time',
    input: z.object({
      text: z.optional(z.string()),
      state: z.optional(z.enum(STATES)),
      kind: z.optional(z.enum(KINDS)),
      project: z.optional(z.string()),
      health: z.optional(z.enum(CONDITIONS)),
      page: z.optional(z.pipe(z.coerce.number(), z.int().check(z.positive()))),
    }),
    call: (library, query) => library.search(query),
  }),
  'GET /graph': route({
    summary: 'Which skills use which: among all, or above and below one',
    input: z.object({ name: z.optional(z.string()) }),
    call: (library, { name }) => library.graph(name),
  }),
  'GET /overview': route({
    summary: 'What was learned lately, what waits for review, and activity by day',
    input: z.object({}),
    call: (library) => library.overview(),
  }),
  'GET /savings': route({
    summary: 'What the skills would have spared, and how the most used ones did',
    input: z.object({}),
    call: (library) => library.savings(),
  }),
};
