import type { HonoRequest } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { Token, Tokens } from '../../library/tokens/api.ts';
import { badInput } from '../../text/error.ts';

export const USER_HEADER = 'Wonted-User';
export const USER_ID = /^[!-~]{1,200}$/;
const BEARER = /^Bearer +/i;
/** For so long a revoked token may still work. */
const TRUST_MS = 1000;

/** Who makes a request. */
export interface Caller {
  token: Token;
  /** Whose library it reaches: the id for `forUser`. */
  user: string;
}

/** Looks each secret up once a second, so only the tokens of that second are in memory. */
export function tokenChecker(tokens: Tokens) {
  const known = new Map<string, Promise<Token | undefined>>();
  let since = performance.now();

  function find(secret: string): Promise<Token | undefined> {
    const now = performance.now();
    if (now - since >= TRUST_MS) {
      known.clear();
      since = now;
    }
    return known.get(secret) ?? lookUp(secret);
  }

  function lookUp(secret: string): Promise<Token | undefined> {
    const found = tokens.find(secret);
    const forget = () => known.delete(secret);
    known.set(secret, found);
    found.then((token) => token ?? forget(), forget);
    return found;
  }

  return async (request: HonoRequest): Promise<Token> => {
    const header = request.header('authorization') ?? '';
    const token = BEARER.test(header) && (await find(header.replace(BEARER, '')));
    if (token) return token;
    throw new HTTPException(401, { message: 'Give a valid token: Authorization: Bearer TOKEN' });
  };
}

/** Members and each application's users have ids that cannot meet. */
export function callerOf(token: Token, request: HonoRequest): Caller {
  const named = request.header(USER_HEADER);
  if (token.role !== 'application') {
    if (named === undefined) return { token, user: `member/${token.name}` };
    throw new HTTPException(403, { message: `Only an application may send ${USER_HEADER}.` });
  }
  if (named && USER_ID.test(named)) return { token, user: `application/${token.name}/${named}` };
  const form = '1 to 200 ASCII characters without spaces';
  throw badInput(`Name your user in the header ${USER_HEADER}: ${form}.`);
}
