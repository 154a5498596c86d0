import { rmSync } from 'node:fs';
import { projectAt } from '../../episode/project.ts';
import type { Spooled } from '../../hook/spool.ts';
import { type Changed, noteWritten } from '../../hook/written.ts';
import { isObject, parseOrUndefined } from '../../hosts/json.ts';
import { problemOf } from '../../hosts/problem.ts';
import { sessionEpisodes } from '../../store/episodes.ts';
import { type StoredOffer, saveOffers, unsettledSessions } from '../../store/offers.ts';
import { readOwn } from '../../store/own-files.ts';
import { loadProjectPlaces } from '../../store/projects.ts';
import { saveTrials, type Trial } from '../../store/trials.ts';
import type { Problem } from '../reports.ts';
import { transact, type Workspace } from '../workspace.ts';
import { keepRewrites } from './rewrites.ts';
import { settle } from './settle.ts';
import { snapshotOf } from './snapshot.ts';

/** The files go only once all is stored, and storing it again changes nothing. */
export async function drain(
  workspace: Workspace,
  spooled: Spooled[],
  changedPaths: string[],
): Promise<Problem[]> {
  const turnEnds = new Map(
    spooled.flatMap(({ message }) =>
      message?.kind === 'turn-end' ? [[message.session, message.at] as const] : [],
    ),
  );
  await transact(workspace, async (inside) => {
    const { store } = inside;
    await saveOffers(store, spooled.flatMap(offersOf));
    await saveTrials(store, spooled.flatMap(trialOf));
    const changes = changedPaths.flatMap(changedIn);
    for (const changed of changes) await keepRewrites(store, changed);

    const sessions = new Set([...(await unsettledSessions(store)), ...turnEnds.keys()]);
    for (const session of sessions) await settle(inside, session);
    if (spooled.some(({ message }) => message?.kind === 'bad-index')) {
      await (await import('../publishing/publish.ts')).rebuildIndex(inside);
    }
  });
  for (const path of [...spooled.map((it) => it.path), ...changedPaths]) {
    rmSync(path, { force: true });
  }

  const problems = spooled.flatMap(({ path, message }) =>
    message ? [] : [{ path, cause: "a hook's message was damaged, and is dropped" }],
  );
  for (const [session, at] of turnEnds) problems.push(...(await watch(workspace, session, at)));
  return problems;
}

export function offersOf({ id, message }: Spooled): StoredOffer[] {
  if (message?.kind !== 'offers') return [];
  return message.offers.map(({ skill, version, occasion, score }, place) => ({
    id: `${id}:${place}`,
    session: message.session,
    skill,
    version,
    occasion,
    per_mille: Math.round(1000 * score),
    offered_at: message.at,
  }));
}

function trialOf({ message }: Spooled): Trial[] {
  return message?.kind === 'trial' ? [message] : [];
}

function changedIn(path: string): Changed[] {
  const value: unknown = parseOrUndefined(readOwn(path));
  return isObject(value) ? [value as unknown as Changed] : [];
}

/** Notes what the session's last turn wrote, for its next prompt to look at. */
async function watch(workspace: Workspace, session: string, endedAt: string): Promise<Problem[]> {
  const episodes = await sessionEpisodes(workspace.store, session);
  const last = episodes.findLast(({ start }) => start !== 'delegation');
  if (!last?.at || !last.workplace || last.at > endedAt) return [];
  const { folder } = last.workplace;
  if (projectAt(folder, await loadProjectPlaces(workspace.store))?.excluded) return [];
  try {
    const written = await snapshotOf(last, endedAt);
    if (written) noteWritten(workspace.folder, session, written);
    return [];
  } catch (error) {
    return [problemOf(folder, error)];
  }
}
