import { join } from 'node:path';
import { readSavedJson, saveJson } from '../../store/json-file.ts';
import { WontedError } from '../../text/error.ts';
import type { Workspace } from '../workspace.ts';

interface Membership {
  /** It holds no login. */
  url: string;
  syncedAt: string;
  /** The source of each skill that the team had then. */
  present: string[];
  failure?: string;
}

export const membershipFile = ({ folder }: Workspace) => join(folder, 'team.json');

export const findMembership = (workspace: Workspace) =>
  readSavedJson<Membership>(membershipFile(workspace), 'run: wonted team join URL');

export const saveMembership = (workspace: Workspace, membership: Membership) =>
  saveJson(membershipFile(workspace), membership);

export function requireMembership(workspace: Workspace): Membership {
  const membership = findMembership(workspace);
  if (membership) return membership;
  throw new WontedError('wrong-state', 'You are in no team. Join one: wonted team join URL');
}
