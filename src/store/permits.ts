import { type Store, upsert } from './store.ts';
import { parseStored } from './stored-json.ts';

/** Something that the user has allowed a skill to do. Its id is made of exactly what that is. */
export interface Permit<Details = unknown> {
  id: string;
  skill: string;
  kind: 'version' | 'step' | 'schedule';
  details?: Details;
}

export async function savePermit(store: Store, permit: Permit, now: string): Promise<void> {
  const details = JSON.stringify(permit.details ?? {});
  await upsert(store, 'permits', 'id', [{ ...permit, details, created_at: now }]);
}

export async function loadPermits<Details>(
  { db, owner }: Store,
  which: Partial<Omit<Permit, 'details'>>,
): Promise<Required<Permit<Details>>[]> {
  const rows = await db
    .selectFrom('permits')
    .select(['id', 'skill', 'kind', 'details'])
    .where(({ and }) => and({ owner, ...which }))
    .orderBy('id')
    .execute();
  return rows.map((row) => ({ ...row, details: parseStored(row.details) }));
}

export const hasPermit = async (store: Store, id: string) =>
  (await loadPermits(store, { id })).length > 0;

export async function erasePermits({ db, owner }: Store, skill: string): Promise<void> {
  await db
    .deleteFrom('permits')
    .where(({ and }) => and({ owner, skill }))
    .execute();
}
