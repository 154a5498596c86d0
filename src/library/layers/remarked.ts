import { decodeLayer, type Index, topOf } from '../../recall/indexing/layer-file.ts';
import { remarkedSkills } from '../../store/remarks.ts';
import { skillsWith } from '../../store/skills.ts';
import { loadVersions } from '../../store/versions.ts';
import { loadView } from '../views.ts';
import { teamOf, type Workspace } from '../workspace.ts';
import type { Sized } from './owner-cache.ts';

/**
 * The team's skills that a user has judged or taken notes on, as they stand for that user. It is
 * never written, so the team's words and the user's meet on no disk, and each can be erased alone.
 */
export async function remarkedIndex(
  user: Workspace,
  beneath: Index,
): Promise<({ index: Index } & Sized) | undefined> {
  const team = teamOf(user);
  const ids = await remarkedSkills(user.store, team.store.owner);
  if (ids.length === 0) return undefined;

  const view = await loadView(team);
  const found = await skillsWith(team.store, 'id', ids);
  const skills = found.filter((skill) => skill.state === 'active' && !view.isExcluded(skill));
  const { entriesOf } = await import('../publishing/entries.ts');
  const { LayerDraft } = await import('../../recall/indexing/encode-layer.ts');
  const entries = await entriesOf(team, view, skills, await loadVersions(team.store, skills), user);
  const { build, projects, lexicon } = topOf(beneath);
  const file = new LayerDraft(lexicon).add(entries).encode({ build, projects, hidden: [] });
  return { index: [decodeLayer(file)], bytes: file.length };
}
