import type { Store } from './store.ts';
import { parseStored } from './stored-json.ts';

/** How one version of a skill came about. */
export interface Descent {
  number: number;
  at: string;
  /** The origin of its proposal. */
  author: string;
  basedOn?: number;
  restores?: number;
  /** What the gate held it for. */
  heldFor: string[];
}

/** Oldest first. */
export async function loadLineage({ db, owner }: Store, skill: string): Promise<Descent[]> {
  const rows = await db
    .selectFrom('versions')
    .innerJoin('proposals', (join) =>
      join.on('proposals.owner', '=', owner).onRef('proposals.id', '=', 'versions.proposal'),
    )
    .select(['number', 'restores', 'versions.created_at', 'proposals.origin'])
    .select(['based_on', 'reasons'])
    .where('versions.owner', '=', owner)
    .where('versions.skill', '=', skill)
    .orderBy('number')
    .execute();
  return rows.map((row) => ({
    number: row.number,
    at: row.created_at,
    author: row.origin,
    basedOn: row.based_on ?? undefined,
    restores: row.restores ?? undefined,
    heldFor: parseStored(row.reasons),
  }));
}
