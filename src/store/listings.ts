import type { StoredSkill } from './skills.ts';
import type { Store } from './store.ts';
import type { SkillRow } from './tables.ts';

const COLUMNS = [
  'id',
  'name',
  'description',
  'kind',
  'state',
  'origin',
  'project',
  'source',
  'source_stamp',
  'version',
  'idle_days',
] as const;

/** What a list shows of a skill. */
export type Listing = Pick<
  StoredSkill,
  | 'id'
  | 'name'
  | 'description'
  | 'kind'
  | 'state'
  | 'origin'
  | 'project'
  | 'source'
  | 'sourceStamp'
  | 'version'
  | 'idleDays'
>;

/** Of all skills, by name. */
export async function loadListings({ db, owner }: Store): Promise<Listing[]> {
  const all = db.selectFrom('skills').select(COLUMNS).where('owner', '=', owner);
  return (await all.orderBy('name').execute()).map(listingOf);
}

export function listingOf(row: Pick<SkillRow, (typeof COLUMNS)[number]>): Listing {
  return {
    id: row.id,
    name: row.name,
    description: row.description,
    kind: row.kind,
    state: row.state,
    origin: row.origin,
    project: row.project,
    source: row.source ?? undefined,
    sourceStamp: row.source_stamp ?? undefined,
    version: row.version,
    idleDays: row.idle_days || undefined,
  };
}
