import { existsSync, readFileSync, rmSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { tryLock } from '../../store/lock.ts';
import { pathsIn, readOwn } from '../../store/own-files.ts';
import { replaceFile } from '../../store/replace-file.ts';
import { badInput, messageOf } from '../../text/error.ts';
import type { TaskSession } from '../api/agent.ts';
import type { Workspace } from '../workspace.ts';

const RECORD = 'session.json';
const TEXT_FIELDS = ['cwd', 'project', 'task', 'startedAt', 'usedAt'];
export const LOCK = 'lock';

const sessionsFolder = ({ folder }: Workspace) => join(folder, 'sessions');
export const sessionFolder = (workspace: Workspace, id: string) =>
  join(sessionsFolder(workspace), id);

export function saveSession(workspace: Workspace, session: TaskSession): void {
  replaceFile(join(sessionFolder(workspace, session.id), RECORD), JSON.stringify(session));
}

export function removeSession(workspace: Workspace, { id }: Pick<TaskSession, 'id'>): void {
  rmSync(sessionFolder(workspace, id), { recursive: true, force: true });
}

/** The latest comes first. */
export function listSessions(workspace: Workspace): TaskSession[] {
  return pathsIn(sessionsFolder(workspace))
    .filter((folder) => existsSync(join(folder, RECORD)))
    .map(readSession)
    .sort((one, other) => other.usedAt.localeCompare(one.usedAt));
}

/** By its id, or with `true` the latest one that worked in this folder. */
export function findSession(workspace: Workspace, id: string | true, cwd: string): TaskSession {
  const found = listSessions(workspace).find((it) => (id === true ? it.cwd === cwd : it.id === id));
  if (found) return found;
  const which = id === true ? `in ${cwd}` : JSON.stringify(id);
  throw badInput(`There is no session ${which}. To list them: wonted agent --sessions`);
}

/** One that is damaged must stop no other work, and must still be found to be erased. */
export function readSession(folder: string): TaskSession {
  const [id, path] = [basename(folder), join(folder, RECORD)];
  try {
    const record = JSON.parse(readFileSync(path, 'utf8'));
    const hasTexts = TEXT_FIELDS.every((field) => typeof record?.[field] === 'string');
    if (!hasTexts || !Array.isArray(record.turns)) throw new Error('a field is missing');
    return { ...record, id };
  } catch (cause) {
    const usedAt = (statSync(path, { throwIfNoEntry: false })?.mtime ?? new Date(0)).toISOString();
    const advice = `Mend it, or run: wonted forget --session ${id}`;
    const damage = `Cannot read ${path}: ${messageOf(cause)}. ${advice}`;
    return { id, cwd: '', project: '', task: '', startedAt: usedAt, usedAt, turns: [], damage };
  }
}

/** For the `problems` of a report. */
export function sessionProblems(workspace: Workspace): { path: string; cause: string }[] {
  return listSessions(workspace).flatMap(({ id, damage }) =>
    damage ? [{ path: sessionFolder(workspace, id), cause: damage }] : [],
  );
}

/** Those of excluded projects, whose process was killed before it could erase them. */
export function removeAbandonedSessions(workspace: Workspace): void {
  for (const session of listSessions(workspace).filter(({ isExcluded }) => isExcluded)) {
    const unlock = tryLock(join(sessionFolder(workspace, session.id), LOCK));
    if (!unlock) continue;
    unlock();
    removeSession(workspace, session);
  }
}

export function removeSessionsIdleSince(workspace: Workspace, time: string): void {
  removeAbandonedSessions(workspace);
  for (const session of listSessions(workspace)) {
    if (session.usedAt < time) removeSession(workspace, session);
  }
}

export function moveSessions(workspace: Workspace, from: string, to: string): void {
  for (const session of listSessions(workspace)) {
    if (session.project === from && !session.damage) {
      saveSession(workspace, { ...session, project: to });
    }
  }
}

/** Each session with the text of its files, by their names. */
export function exportSessions(workspace: Workspace): Record<string, unknown>[] {
  return listSessions(workspace).map((session) => {
    const files = pathsIn(sessionFolder(workspace, session.id))
      .filter((path) => ![RECORD, LOCK].includes(basename(path)))
      .map((path) => [basename(path), readOwn(path)]);
    return { ...session, files: Object.fromEntries(files) };
  });
}
