import type { RunReport } from '../../library/api/run.ts';
import { findSkill } from '../../library/find.ts';
import { loadView } from '../../library/views.ts';
import { timestamp, transact, type Workspace } from '../../library/workspace.ts';
import type { Skill } from '../../skill/skill.ts';
import { erasePermits, hasPermit, savePermit } from '../../store/permits.ts';
import type { Run } from '../context.ts';

/** Asks once for these versions, and every time for a skill that recall only suggests. */
export async function isApproved(run: Run, plan: RunReport): Promise<boolean> {
  const { workspace, ask, main, digest } = run;
  // A sandbox takes the place of the approval, and leaves none behind for a run without one.
  if (run.options.confinement) return true;
  if (!plan.chosen?.isGuess && (await hasPermit(workspace.store, digest))) return true;
  if (!(await ask.approval?.(plan))) return false;
  const permit = { id: digest, skill: main.id, kind: 'version' } as const;
  await savePermit(workspace.store, permit, timestamp(workspace));
  return true;
}

/** Takes back all that a skill was allowed: to run, its granted steps, and its schedule. */
export async function revoke(workspace: Workspace, name: string): Promise<Skill> {
  const skill = await findSkill(workspace, name);
  await transact(workspace, ({ store }) => erasePermits(store, skill.id));
  return (await loadView(workspace)).skill(skill);
}
