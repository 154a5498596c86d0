import { type Context, Hono, type HonoRequest } from 'hono';
import { HTTPException } from 'hono/http-exception';
import * as z from 'zod/mini';
import { checkShape } from '../model/structured.ts';
import { badInput } from '../text/error.ts';
import { startOf } from '../text/excerpt.ts';
import { bodyOf, limitBody } from './body.ts';
import type { RouteTable } from './route.ts';

const MAX_COMPLAINT_LENGTH = 1000;

/** Serves a table of routes. `callerOf` says whose library a request reaches, or refuses it. */
export function api<Caller>(table: RouteTable<Caller>, callerOf: (context: Context) => Caller) {
  const app = new Hono().use(limitBody);
  for (const [name, route] of Object.entries(table)) {
    const [method = '', path = ''] = name.split(' ');
    app.on(method, path, async (context) => {
      const caller = callerOf(context);
      const input = await inputOf(context.req, route.input);
      return context.json((await route.call(caller, input)) ?? null);
    });
  }
  return app.all('*', ({ req }) => {
    throw new HTTPException(404, { message: `The API has no ${req.method} ${req.path}.` });
  });
}

export async function inputOf<Input>(request: HonoRequest, shape: z.ZodMiniType<Input>) {
  const fields = request.method === 'GET' ? request.query() : await bodyOf(request);
  const result = checkShape({ ...fields, ...request.param() }, shape);
  if (result.success) return result.data;
  throw badInput(startOf(z.prettifyError(result.error), MAX_COMPLAINT_LENGTH));
}
