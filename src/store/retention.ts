import type { Db } from './database.ts';
import type { Store } from './store.ts';
import { EVERYONE } from './tables.ts';

/** The period that was set for all owners, if one was. */
export async function loadRetention(db: Db): Promise<number | undefined> {
  return (await db.selectFrom('retention').select('days').executeTakeFirst())?.days;
}

/** Call it in a transaction. */
export async function saveRetention(db: Db, days: number | undefined): Promise<void> {
  await db.deleteFrom('retention').execute();
  if (days) await db.insertInto('retention').values({ owner: EVERYONE, days }).execute();
}

export async function episodesImportedBefore(store: Store, time: string): Promise<string[]> {
  const rows = await store.db
    .selectFrom('episodes')
    .select('id')
    .where('owner', '=', store.owner)
    .where('imported_at', '<', time)
    .execute();
  return rows.map((row) => row.id);
}

/** It looks beyond the store's owner, and returns nothing of the others but their keys. */
export async function otherOwnersImportedBefore(
  { db, owner }: Store,
  time: string,
): Promise<string[]> {
  // Two ranges pass over this owner's part of the index, where `!=` would read all of it.
  const owners = (side: '<' | '>') =>
    db
      .selectFrom('episodes')
      .select('owner')
      .where('owner', side, owner)
      .where('imported_at', '<', time);
  const rows = await owners('<').union(owners('>')).execute();
  return rows.map((row) => row.owner);
}

export async function eraseImportedBefore({ db, owner }: Store, time: string): Promise<void> {
  await db
    .deleteFrom('episodes')
    .where('owner', '=', owner)
    .where('imported_at', '<', time)
    .execute();
  for (const table of ['offers', 'trials'] as const) {
    await db.deleteFrom(table).where('owner', '=', owner).where('offered_at', '<', time).execute();
  }
}
