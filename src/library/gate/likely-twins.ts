import { existsSync } from 'node:fs';
import { type LayerFile, withIndex } from '../../recall/indexing/layer-file.ts';
import { addUp, earningsOf } from '../../recall/indexing/posting.ts';
import { hasSkills } from '../../store/skill-subsets.ts';
import { type StoredSkill, skillsWith } from '../../store/skills.ts';
import { unique } from '../../text/tally.ts';
import { fromIndex, publishPending } from '../publishing/sync.ts';
import { indexFolder, type Workspace } from '../workspace.ts';
import { type Described, termsOfTwins } from './twins.ts';

/** The active skills that could be its twin. The index finds them, so that no other is read. */
export async function likelyTwins(workspace: Workspace, wish: Described): Promise<StoredSkill[]> {
  await publishPending(workspace);
  const indexDir = indexFolder(workspace);
  const { terms, least } = termsOfTwins(wish);
  const read = () =>
    withIndex(indexDir, (index) => index.flatMap((layer) => holdersOf(layer, terms, least)));
  const isUnused = !existsSync(indexDir) && !(await hasSkills(workspace.store));
  const names = isUnused ? [] : await fromIndex(workspace, read);
  const skills = await skillsWith(workspace.store, 'name', unique([wish.name, ...names]));
  return skills.filter(({ state }) => state === 'active');
}

/** The names of the skills that hold at least so many of the terms. */
function holdersOf(layer: LayerFile, terms: string[], least: number): string[] {
  const counts = new Int32Array(layer.size);
  const once = earningsOf(() => 1);
  for (const list of terms.map(layer.postings)) {
    addUp([{ list, from: 0, to: list.length, shift: 0 }], once, 1, counts);
  }
  const numbers = [...counts.keys()].filter((number) => (counts[number] ?? 0) >= least);
  return numbers.map((number) => layer.card(number).skill.name);
}
