import { diffOf } from '../../skill/diff.ts';
import { loadLineage } from '../../store/lineage.ts';
import { loadVersion } from '../../store/versions.ts';
import { findAsEdited } from '../publishing/sync.ts';
import { summarize } from '../views.ts';
import type { Workspace } from '../workspace.ts';
import type { LoggedVersion } from './api.ts';

export async function log(workspace: Workspace, name: string): Promise<LoggedVersion[]> {
  const skill = await findAsEdited(workspace, name);
  const load = (version: number) => loadVersion(workspace.store, { id: skill.id, version });

  const logged: LoggedVersion[] = [];
  for (const { number, at, basedOn, heldFor } of await loadLineage(workspace.store, skill.id)) {
    const { reason, evidence, files } = await load(number);
    logged.push({
      version: number,
      at,
      reason,
      basedOn,
      isCurrent: number === skill.version,
      heldFor,
      evidence: summarize(evidence),
      diff: diffOf(basedOn ? (await load(basedOn)).files : [], files),
    });
  }
  return logged.reverse();
}
