import type { HonoRequest } from 'hono';
import { isObject, parseOrUndefined } from '../hosts/json.ts';
import { badInput } from '../text/error.ts';
import { LIMITS } from '../text/limits.ts';
import { refuseBodiesOver } from './failure.ts';

const MAX_DEPTH = 64;
const MAX_VALUES = 50_000;

export const limitBody = refuseBodiesOver(LIMITS.requestBody);

/** The JSON object of a request that has passed `limitBody`. */
export async function bodyOf(request: HonoRequest): Promise<object> {
  const text = await request.text().catch(() => refuse('The body broke off.'));
  if (text === '') return {};
  const body = parseOrUndefined(text);
  if (!isObject(body)) refuse('The body must be a JSON object.');
  checkExtent(body);
  return body;
}

function checkExtent(body: object): void {
  let count = 0;
  function visit(value: unknown, depth: number): void {
    if (++count > MAX_VALUES) refuse(`The body may hold ${MAX_VALUES} values at most.`);
    if (typeof value !== 'object' || value === null) return;
    if (depth > MAX_DEPTH) refuse(`The body may nest ${MAX_DEPTH} levels deep at most.`);
    for (const inner of Object.values(value)) visit(inner, depth + 1);
  }
  visit(body, 1);
}

function refuse(message: string): never {
  throw badInput(message);
}
