import { insert, type Store } from './store.ts';
import { parseStored } from './stored-json.ts';
import type { ProfileRow } from './tables.ts';

export interface StoredTrait extends Omit<ProfileRow, 'owner' | 'episodes'> {
  episodes: string[];
}

export async function loadTraits({ db, owner }: Store): Promise<StoredTrait[]> {
  const rows = await db
    .selectFrom('profile')
    .selectAll()
    .where('owner', '=', owner)
    .orderBy('project')
    .orderBy('key')
    .execute();
  return rows.map(({ owner: _, ...row }) => ({ ...row, episodes: parseStored(row.episodes) }));
}

/** Takes the place of what the project had under that key. Call it in a transaction. */
export async function saveTrait(store: Store, trait: StoredTrait): Promise<void> {
  const { project, key, episodes } = trait;
  await store.db
    .deleteFrom('profile')
    .where(({ and }) => and({ owner: store.owner, project, key }))
    .execute();
  await insert(store, 'profile', [{ ...trait, episodes: JSON.stringify(episodes) }]);
}
