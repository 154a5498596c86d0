import { existsSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import { badInput, WontedError } from '../../text/error.ts';
import { redact } from '../../text/redact.ts';
import { withoutLogin } from '../sharing/git.ts';
import type { Workspace } from '../workspace.ts';
import type { Team } from './api.ts';
import { findMembership, membershipFile, requireMembership } from './membership.ts';
import { share } from './share.ts';
import { status } from './status.ts';
import { syncWith } from './sync.ts';

export function openTeam(workspace: Workspace): Team {
  return {
    join: async (url, options = {}) => syncWith(workspace, addressOf(workspace, url), options),
    sync: async (options = {}) => syncWith(workspace, requireMembership(workspace).url, options),
    share: (name, options = {}) => share(workspace, name, options),
    status: () => status(workspace),
    async leave() {
      const last = await status(workspace);
      rmSync(membershipFile(workspace));
      return last;
    },
  };
}

function addressOf(workspace: Workspace, given: string): string {
  const address = existsSync(given) ? resolve(given) : given.trim();
  const url = withoutLogin(address);
  // A password with a slash in it ends the login early, and would pass for a part of the path.
  if (url === '' || redact(url) !== url || /^https?:\/\/[^/]*:[^/]*\/.*@/i.test(url)) {
    throw badInput('Give the URL of a git repository, with no secret in it.');
  }
  const joined = findMembership(workspace)?.url ?? url;
  if (joined === url) return address;
  throw new WontedError('wrong-state', `You are in ${joined}. To leave it: wonted team leave`);
}
