import { pathsIn } from '../../hook/files.ts';
import { readSpool } from '../../hook/spool.ts';
import { changedFolder } from '../../hook/written.ts';
import { unsettledSessions } from '../../store/offers.ts';
import type { Problem } from '../reports.ts';
import type { Workspace } from '../workspace.ts';

/** Takes in what the hooks have left. It comes after an import, and before mining. */
export async function closeLoop(workspace: Workspace): Promise<Problem[]> {
  const spooled = readSpool(workspace.folder);
  const changed = pathsIn(changedFolder(workspace.folder)).filter((path) => path.endsWith('.json'));
  const unsettled = await unsettledSessions(workspace.store);
  if (spooled.length + changed.length + unsettled.length === 0) return [];
  return (await import('./drain.ts')).drain(workspace, spooled, changed);
}
