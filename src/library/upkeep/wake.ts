import { projectHere } from '../../recall/indexing/shelf.ts';
import { isKept } from '../../skill/skill.ts';
import { loadProjects } from '../../store/projects.ts';
import { type StoredSkill, skillsWith } from '../../store/skills.ts';
import { NO_PROJECT } from '../../store/tables.ts';
import { publishPending } from '../publishing/sync.ts';
import { timestamp, transact, type Workspace } from '../workspace.ts';
import { type Asked, noteMatches, strongMatches } from './matches.ts';
import { isTended, tend } from './tend.ts';

/** The dormant skill that a request strongly asks for, if there is one. */
export async function dormantAskedFor(
  workspace: Workspace,
  dormant: StoredSkill[],
  { request, cwd }: { request: string; cwd?: string },
): Promise<Map<StoredSkill, Asked>> {
  const here = cwd && projectHere(cwd, await loadProjects(workspace.store));
  const asked = { request, project: here ? here.id : NO_PROJECT, at: timestamp(workspace) };
  return strongMatches(workspace, dormant, [asked]);
}

/** Says whether one of them woke. */
export async function wake(
  workspace: Workspace,
  matched: Map<StoredSkill, Asked>,
): Promise<boolean> {
  if (matched.size === 0) return false;

  const ids = [...matched.keys()].map(({ id }) => id);
  const changes = await transact(workspace, async (inside) => {
    await noteMatches(inside, matched);
    const askedFor = await skillsWith(inside.store, 'id', ids);
    return tend(inside, askedFor.filter(isTended).filter(isKept));
  });
  await publishPending(workspace);
  return changes.length > 0;
}
