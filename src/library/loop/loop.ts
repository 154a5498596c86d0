import { readSpool } from '../../hook/spool.ts';
import { changedFolder } from '../../hook/written.ts';
import { unsettledSessions } from '../../store/offers.ts';
import { pathsIn } from '../../store/own-files.ts';
import type { Problem } from '../reports.ts';
import type { Workspace } from '../workspace.ts';

/** The hooks' messages, and the paths of their notes on files that were found changed. */
export function leftByHooks({ folder }: Workspace) {
  const changed = pathsIn(changedFolder(folder)).filter((path) => path.endsWith('.json'));
  return { spooled: readSpool(folder), changed };
}

/** Takes in what the hooks have left. It comes after an import, and before mining. */
export async function closeLoop(
  workspace: Workspace,
  { spooled, changed } = leftByHooks(workspace),
): Promise<Problem[]> {
  const unsettled = await unsettledSessions(workspace.store);
  if (spooled.length + changed.length + unsettled.length === 0) return [];
  return (await import('./drain.ts')).drain(workspace, spooled, changed);
}
