import { eraseToken, loadTokens, type StoredToken, saveToken } from '../../store/tokens.ts';
import { badInput } from '../../text/error.ts';
import { sha256 } from '../../text/hash.ts';
import { timestamp, type Workspace } from '../workspace.ts';
import { ROLES, type Role, type Token, type Tokens } from './api.ts';

const SECRET = /^wonted_[0-9a-f]{64}$/;
/** It has no slash, which parts an application's name from its user's id. */
const NAME = /^[a-z0-9][a-z0-9._@+-]{0,99}$/;
const ID_LENGTH = 12;

export function tokensOf(workspace: Workspace): Tokens {
  const { store } = workspace;
  return {
    create: (name, role = 'member') => create(workspace, name, role),
    list: async () => (await loadTokens(store)).map(shown),
    async revoke(id) {
      const [token] = await loadTokens(store, { id });
      // What was typed may be a secret, so it is not repeated.
      if (!token) throw badInput('No token has this id. To see the ids: wonted token list');
      await eraseToken(store, token.hash);
      return shown(token);
    },
    async find(secret) {
      const [token] = SECRET.test(secret) ? await loadTokens(store, { hash: sha256(secret) }) : [];
      return token && shown(token);
    },
  };
}

async function create(workspace: Workspace, name: string, role: Role) {
  if (!NAME.test(name)) {
    throw badInput('A name has up to 100 lower-case letters, digits and . _ @ + -');
  }
  if (!ROLES.includes(role)) {
    throw badInput(`The role must be one of: ${ROLES.join(', ')}.`);
  }
  const { randomBytes } = await import('node:crypto');
  const secret = `wonted_${randomBytes(32).toString('hex')}`;
  // 256 random bits cannot be guessed, so they need neither a salt nor a slow hash.
  const hash = sha256(secret);
  const token = {
    hash,
    id: hash.slice(0, ID_LENGTH),
    name,
    role,
    created_at: timestamp(workspace),
  };
  await saveToken(workspace.store, token);
  return { ...shown(token), secret };
}

function shown({ id, name, role, created_at: createdAt }: StoredToken): Token {
  return { id, name, role, createdAt };
}
