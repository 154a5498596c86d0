import { realpathSync } from 'node:fs';
import { delimiter } from 'node:path';
import type { TaskLimits, TaskOptions } from '../../library/api/agent.ts';
import type { Workspace } from '../../library/workspace.ts';
import { openAgentModel } from '../agent-model.ts';
import { limitsOf } from '../limits.ts';
import { openScriptRunner, type ScriptRunner } from './verify.ts';

/** What all attempts of a run share. */
export interface Bench extends ScriptRunner {
  user: Workspace;
  model: string;
  limits: TaskLimits;
}

export async function openBench(
  user: Workspace,
  options: Pick<TaskOptions, 'model' | 'limits' | 'signal'>,
): Promise<Bench> {
  const { name: model, window } = await openAgentModel(user, options.model);
  const limits = limitsOf(options.limits, window);
  return { ...(await openScriptRunner(user.env, options.signal)), user, model, limits };
}

/** Hides folders from the agent, since a global install lies in one that the sandbox shows. */
export function hiding(folders: string[], bench: Bench): Bench {
  const { user } = bench;
  const hidden = [user.env.WONTED_SANDBOX_HIDE, ...folders.map((folder) => realpathSync(folder))];
  const env = { ...user.env, WONTED_SANDBOX_HIDE: hidden.filter(Boolean).join(delimiter) };
  return { ...bench, user: { ...user, env } };
}
