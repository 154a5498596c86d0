import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import {
  findSession,
  LOCK,
  readSession,
  removeAbandonedSessions,
  removeSession,
  saveSession,
  sessionFolder,
} from '../library/agent-state/sessions.ts';
import type { TaskOptions, TaskSession } from '../library/api/agent.ts';
import { requireIncluded, type Scope, scopeAt } from '../library/for-agents/scope.ts';
import { timestamp, transact, type Workspace } from '../library/workspace.ts';
import { tryLock } from '../store/lock.ts';
import { badInput, WontedError } from '../text/error.ts';
import { startOf } from '../text/excerpt.ts';
import { realPath } from './tools/paths.ts';

const TASK_LENGTH = 2000;

/** A session that this process alone may write, until it lets go. */
export interface HeldSession extends TaskSession {
  folder: string;
  scope: Scope;
  /** Writes down its `turns` as they stand. */
  save(): void;
  release(): void;
}

export async function holdSession(
  workspace: Workspace,
  exclusions: string[],
  task: string,
  { cwd: given, resume }: TaskOptions,
): Promise<HeldSession> {
  removeAbandonedSessions(workspace);
  const here = realPath(resolve(given ?? '.'));
  const earlier = resume ? findSession(workspace, resume, here) : undefined;
  if (earlier?.damage) throw badInput(earlier.damage);
  const cwd = earlier?.cwd ?? here;
  // What it holds of one project must not be carried into another.
  if (given !== undefined && here !== cwd) {
    throw badInput(`That session works in ${cwd}, and cannot be moved.`);
  }
  const scope = await scopeAt(workspace, cwd, exclusions);
  if (earlier) requireIncluded(scope);
  // `forget` finds a session by its project, also if no task of it was ever finished.
  if (!scope.project.excluded) await transact(workspace, scope.settle);

  const id = earlier?.id ?? randomBytes(6).toString('hex');
  const folder = sessionFolder(workspace, id);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const unlock = tryLock(join(folder, LOCK));
  if (!unlock) throw new WontedError('busy', `Session ${id} is running already.`);

  const now = timestamp(workspace);
  const fresh = { id, task: startOf(task, TASK_LENGTH), startedAt: now, usedAt: now, turns: [] };
  const { id: project, excluded: isExcluded } = scope.project;
  // It is read again, because its last holder may have written to it since.
  const record = { ...(earlier ? readSession(folder) : fresh), cwd, project, isExcluded };
  saveSession(workspace, record);

  function save(): void {
    if (!existsSync(folder)) throw new WontedError('wrong-state', `Session ${id} was erased.`);
    saveSession(workspace, { ...record, usedAt: timestamp(workspace) });
  }

  function release(): void {
    unlock?.();
    if (isExcluded) removeSession(workspace, record);
  }
  return { ...record, folder, scope, save, release };
}
