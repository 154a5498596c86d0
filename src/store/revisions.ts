import type { Store } from './store.ts';

/** Names one state of an owner's library. The files of every home follow it. */
export interface Revision {
  /** Tells this library from one in another database. */
  series: string;
  /** Changes when all must be built anew, as after an erasure. */
  build: string;
  /** Grows with each other change. */
  number: number;
}

export const NO_REVISION: Revision = { series: '', build: '', number: 0 };

export const isSameRevision = (one: Revision, other: Revision) =>
  one.series === other.series && one.build === other.build && one.number === other.number;

export async function loadRevision({ db, owner }: Store): Promise<Revision> {
  const row = await db
    .selectFrom('revisions')
    .select(['series', 'build', 'number'])
    .where('owner', '=', owner)
    .executeTakeFirst();
  return row ?? NO_REVISION;
}

export async function hasUnpublished({ db, owner }: Store): Promise<boolean> {
  const row = await db
    .selectFrom('skills')
    .select('id')
    .where('owner', '=', owner)
    .where('published', '=', 0)
    .limit(1)
    .executeTakeFirst();
  return row !== undefined;
}

/** Makes the next revision, of the skills that have changed. Call it in a transaction. */
export async function advanceRevision(store: Store): Promise<void> {
  const number = (await loadRevision(store)).number + 1;
  await revise(store, { number });
  await store.db
    .updateTable('skills')
    .set({ published: 1, revision: number })
    .where('owner', '=', store.owner)
    .where('published', '=', 0)
    .execute();
}

/** Has every home build its files anew. Call it in a transaction. */
export async function renewBuild(store: Store, now: string): Promise<string> {
  const build = crypto.randomUUID();
  await revise(store, { build, built_at: now });
  return build;
}

/** Among all owners. */
export function ownersRebuiltAfter({ db }: Store, time: string) {
  return db
    .selectFrom('revisions')
    .select(['owner', 'build'])
    .where('built_at', '>', time)
    .execute();
}

async function revise(
  { db, owner }: Store,
  changes: { number: number } | { build: string; built_at: string },
): Promise<void> {
  await db
    .insertInto('revisions')
    .values({ ...NO_REVISION, owner, series: crypto.randomUUID(), built_at: '', ...changes })
    .onConflict((conflict) => conflict.column('owner').doUpdateSet(changes))
    .execute();
}
