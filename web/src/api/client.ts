import type * as z from 'zod/mini';
import type { DecisionRoutes } from '../../../src/server/dashboard/decisions.ts';
import type { Failure } from '../../../src/server/failure.ts';
import type { Routes as LibraryRoutes } from '../../../src/server/routes/all.ts';
import { storedToken } from './token.ts';

type Routes = LibraryRoutes & DecisionRoutes;
export type RouteName = keyof Routes;
export type Input<Name extends RouteName> = z.input<Routes[Name]['input']>;
export type Output<Name extends RouteName> = Awaited<ReturnType<Routes[Name]['call']>>;

export class ApiError extends Error {
  /** The server's code; or `stopped` where none answers, and `locked` where the token is wrong. */
  readonly code: Failure['error']['code'] | 'stopped' | 'locked';

  constructor(code: ApiError['code'], message: string) {
    super(message);
    this.code = code;
  }
}

/** Like `call('GET /skills/:name', { name })`. */
export async function call<Name extends RouteName>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const response = await fetch(requestFor(name, input)).catch((error) => {
    throw new ApiError('stopped', error.message);
  });
  if (response.ok) return response.json();
  const { error }: Failure = await response.json();
  throw new ApiError(response.status === 401 ? 'locked' : error.code, error.message);
}

function requestFor(name: RouteName, input: object): Request {
  const [method, pattern = ''] = name.split(' ');
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = pattern.replace(/:(\w+)/g, (_, key) => {
    const value = fields.get(key);
    fields.delete(key);
    return encodeURIComponent(value);
  });
  const authorization = `Bearer ${storedToken()}`;
  if (method === 'GET') {
    const query = new URLSearchParams([...fields]);
    return new Request(`/api${path}?${query}`, { headers: { authorization } });
  }
  const body = JSON.stringify(Object.fromEntries(fields));
  return new Request(`/api${path}`, {
    method,
    headers: { authorization, 'content-type': 'application/json' },
    body,
    // It then arrives even if the page closes. Browsers allow that for small bodies alone.
    keepalive: body.length < 1000,
  });
}
