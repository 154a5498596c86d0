import { copyFileSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { withLibrary } from '../../agent/eval/scratch-library.ts';
import { recall } from '../../library/recall.ts';
import type { Workspace } from '../../library/workspace.ts';
import { sqliteFile, withoutEmbedder } from '../../library/workspace.ts';
import { withScratch } from '../../sandbox/scratch.ts';
import { parseSkill } from '../../skill/parse.ts';
import { withoutMarkers } from '../../skill/render.ts';
import { loadSkills } from '../../store/skills.ts';
import { neverSync } from '../../store/sqlite.ts';
import { loadVersions, versionOf } from '../../store/versions.ts';
import { planOf } from './tool-sequence.ts';
import type { KeptSkill } from './types.ts';

interface Loan<Item> {
  item: Item;
  library: Workspace;
}

export function withEmptyLibrary<Result>(
  user: Workspace,
  work: (library: Workspace) => Promise<Result>,
): Promise<Result> {
  return withScratch((folder) => withLibrary(withoutEmbedder(user), { folder }, work));
}

/** Lends an empty library for each item, all at once. */
export function withLibraries<Item, Result>(
  user: Workspace,
  items: Item[],
  work: (loans: Loan<Item>[]) => Promise<Result>,
): Promise<Result> {
  return withScratch(async (root) => {
    // To copy an empty database is several times cheaper than to make one.
    await withLibrary(withoutEmbedder(user), { folder: root }, async () => {});

    const loans: Loan<Item>[] = [];
    function openTheRest(): Promise<Result> {
      const item = items[loans.length];
      if (item === undefined) return work(loans);
      const folder = join(root, String(loans.length));
      mkdirSync(folder);
      copyFileSync(sqliteFile(root), sqliteFile(folder));
      return withLibrary(withoutEmbedder(user), { folder }, async (library) => {
        await neverSync(library.store.db);
        loans.push({ item, library });
        return openTheRest();
      });
    }
    return openTheRest();
  });
}

export async function activeSkills({ store }: Workspace): Promise<KeptSkill[]> {
  const skills = await loadSkills(store, { state: 'active' });
  const versions = await loadVersions(store, skills);
  return skills.map((skill) => {
    const { description, files, procedure } = versionOf(versions, skill);
    const text = withoutMarkers(parseSkill(files).body).trim();
    return { name: skill.name, description, text, plan: planOf(procedure?.steps ?? []) };
  });
}

/** The top matches among the library's skills, however sure recall is of them. */
export async function retrieve(library: Workspace, skills: KeptSkill[], request: string) {
  if (skills.length === 0) return [];
  const { matches } = await recall(library, request);
  return matches.flatMap((match) => skills.find(({ name }) => name === match.name) ?? []);
}
