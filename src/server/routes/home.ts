import * as z from 'zod/mini';
import { localRoute } from '../route.ts';

export const homeRoutes = {
  'GET /revision': localRoute({
    summary: 'A number that changes when another process writes to this home',
    input: z.object({}),
    call: (wonted) => wonted.revision(),
  }),
  'GET /training': localRoute({
    summary: "List the curator's training runs, the newest first",
    input: z.object({}),
    call: ({ curator }) => curator.runs(),
  }),
};
