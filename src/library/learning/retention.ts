import type { Evidence, Example } from '../../skill/proposal.ts';
import { timeBounds, watchClock } from '../../store/clock.ts';
import { eraseCurations } from '../../store/curations.ts';
import { eraseRows } from '../../store/erasure.ts';
import {
  episodesImportedBefore,
  eraseImportedBefore,
  loadRetention,
  otherOwnersImportedBefore,
} from '../../store/retention.ts';
import { loadSkills, saveSkills } from '../../store/skills.ts';
import { rewriteEvidence } from '../../store/versions.ts';
import { DAY_MS } from '../../text/local-time.ts';
import { removeSessionsIdleSince } from '../agent-state/sessions.ts';
import { DEFAULT_RETENTION_DAYS } from '../setting-definitions.ts';
import {
  otherWorkspaces,
  ownerWorkspace,
  timestamp,
  transact,
  type Workspace,
} from '../workspace.ts';

/** Erases old episodes, with the copies of their requests. Call it in a transaction. */
export async function eraseExpired(workspace: Workspace): Promise<void> {
  const { store } = workspace;
  const oldest = await oldestKept(workspace);
  removeSessionsIdleSince(workspace, oldest);
  const expired = new Set(await episodesImportedBefore(store, oldest));
  if (expired.size === 0) return;

  const isKept = ({ episode }: Example) => !expired.has(episode);
  const withoutExpired = (evidence: Evidence) => ({
    ...evidence,
    requests: evidence.requests.filter(isKept),
    counterRequests: evidence.counterRequests.filter(isKept),
  });
  const skills = (await loadSkills(store)).flatMap((skill) =>
    skill.evidence ? [{ ...skill, evidence: withoutExpired(skill.evidence) }] : [],
  );
  await saveSkills(store, skills);
  await rewriteEvidence(store, withoutExpired);
  await eraseCurations(store, [...expired]);
  await eraseImportedBefore(store, oldest);
  await eraseRows(store, 'judgements', 'episode', [...expired]);

  // A new layer would only cover the requests in the index, and leave them on disk.
  const { rebuildIndex } = await import('../publishing/publish.ts');
  await rebuildIndex(workspace);
}

/** Nobody runs `learn` for a gateway user who has left, so the local person's does it for them. */
export async function eraseExpiredOfOthers(local: Workspace): Promise<void> {
  const owners = await ownersWithExpired(local);
  const oldest = await oldestKept(local);
  // A session that was never finished has no episode to tell of its owner.
  for (const theirs of otherWorkspaces(local)) removeSessionsIdleSince(theirs, oldest);
  for (const owner of owners) await transact(ownerWorkspace(local, owner), eraseExpired);
}

/** The keys of the other owners who have episodes past the retention period. It notes the time. */
export async function ownersWithExpired(local: Workspace): Promise<string[]> {
  await watchClock(local.store.db, timestamp(local));
  return otherOwnersImportedBefore(local.store, await oldestKept(local));
}

async function oldestKept(workspace: Workspace): Promise<string> {
  const days = (await loadRetention(workspace.store.db)) ?? DEFAULT_RETENTION_DAYS;
  const [earliest] = await timeBounds(workspace.store.db, timestamp(workspace));
  return new Date(Date.parse(earliest) - days * DAY_MS).toISOString();
}
