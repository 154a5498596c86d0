import type { Absorbed, Evidence, Habit, Line } from '../skill/proposal.ts';
import type { Kind, Origin, State } from '../skill/skill.ts';
import { eraseRows } from './erasure.ts';
import { type Listing, listingOf } from './listings.ts';
import { batches, type Store, selectInBatches, upsert } from './store.ts';
import { parseStored } from './stored-json.ts';
import { flag, fromJson, type SkillRow, toJson } from './tables.ts';

/** A skill as it stands now. Its past is in its versions. */
export interface StoredSkill {
  id: string;
  name: string;
  description: string;
  kind: Kind;
  state: State;
  origin: Origin;
  project: string;
  source?: string;
  /** Only a skill that is indexed where it lies has one. */
  sourceStamp?: string;
  habit?: Habit;
  /** Evidence and the episodes of lines are refreshed without a new version. */
  evidence?: Evidence;
  lines: Line[];
  /** Why it waits for review, why its last version does, or why it is dormant. */
  reasons: string[];
  dismissed: boolean;
  version: number;
  /** Higher than `version` where an update was held. */
  lastVersion: number;
  /** What was proposed for `version`, as a content id. */
  digest: string;
  /** The last update that was held, or undone. Since an undo, each update is held. */
  held?: {
    digest: string;
    origin: Origin;
    habit?: Habit;
    absorbs?: Absorbed;
    archives?: true;
    polishes?: true;
    wasUndone?: boolean;
  };
  /** It is archived because this version of another skill took it in. */
  mergedInto?: { id: string; version: number };
  /** It never sleeps or retires by itself. */
  pinned?: boolean;
  /** The days on which its project was worked on since it was last needed. */
  idleDays?: number;
  /** It has not changed since the owner's last revision. */
  published: boolean;
}

type Filter = Partial<Pick<SkillRow, 'id' | 'name' | 'state' | 'project' | 'origin' | 'published'>>;

export async function loadSkills(
  { db, owner }: Store,
  filter: Filter = {},
): Promise<StoredSkill[]> {
  const rows = await db
    .selectFrom('skills')
    .selectAll()
    .where(({ and }) => and({ owner, ...filter }))
    .execute();
  return rows.map(fromRow).sort(byName);
}

/** Those that have one of these values in the column. */
export async function skillsWith(
  { db, owner }: Store,
  column: 'id' | 'name' | 'project',
  values: string[],
): Promise<StoredSkill[]> {
  const rows = await selectInBatches(values, (batch) =>
    db.selectFrom('skills').selectAll().where('owner', '=', owner).where(column, 'in', batch),
  );
  return rows.map(fromRow).sort(byName);
}

export async function skillsRevisedAfter(
  { db, owner }: Store,
  number: number,
): Promise<StoredSkill[]> {
  const rows = await db
    .selectFrom('skills')
    .selectAll()
    .where('owner', '=', owner)
    .where('revision', '>', number)
    .execute();
  return rows.map(fromRow).sort(byName);
}

/** Sorted here, because the databases do not collate alike. */
const byName = (a: StoredSkill, b: StoredSkill) => (a.name < b.name ? -1 : 1);

export async function skillNames({ db, owner }: Store): Promise<Map<string, { project: string }>> {
  const rows = await db
    .selectFrom('skills')
    .select(['name', 'project'])
    .where('owner', '=', owner)
    .execute();
  return new Map(rows.map((row) => [row.name, row]));
}

/** It reads every owner's rows, and so is not for one user's call. */
export async function ownersOfSkills(db: Store['db']): Promise<string[]> {
  const rows = await db.selectFrom('skills').select('owner').distinct().execute();
  return rows.map(({ owner }) => owner);
}

export async function saveSkills(store: Store, skills: StoredSkill[]): Promise<void> {
  await upsert(store, 'skills', 'id', skills.map(toRow));
}

export async function markUnpublished(
  { db, owner }: Store,
  column: 'name' | 'project',
  values: string[],
): Promise<void> {
  for (const batch of batches(values)) {
    await db
      .updateTable('skills')
      .set({ published: 0 })
      .where('owner', '=', owner)
      .where(column, 'in', batch)
      .execute();
  }
}

/** The tables whose rows hold a skill's text, or are bound to it. */
export const TEXT_TABLES = [
  'versions',
  'files',
  'templates',
  'proposals',
  'permits',
  'embeddings',
] as const;

/** The tables that tell how a skill has fared. A user also has rows there for the team's skills. */
export const EXPERIENCE_TABLES = ['events', 'notes', 'offers', 'trials'] as const;

/** Erases all of these skills. Only for those that were never active, or are forgotten. */
export async function eraseSkills(store: Store, ids: string[]): Promise<void> {
  await eraseRows(store, 'skills', 'id', ids);
  for (const table of [...TEXT_TABLES, ...EXPERIENCE_TABLES]) {
    await eraseRows(store, table, 'skill', ids);
  }
}

function fromRow(row: SkillRow): StoredSkill {
  const rest: Omit<StoredSkill, keyof Listing> = {
    habit: fromJson(row.habit),
    evidence: fromJson(row.evidence),
    lines: parseStored(row.lines),
    reasons: parseStored(row.reasons),
    dismissed: row.dismissed === 1,
    lastVersion: row.last_version,
    digest: row.digest,
    held: fromJson(row.held),
    mergedInto: fromJson(row.merged_into),
    pinned: row.pinned === 1 || undefined,
    published: row.published === 1,
  };
  // A spread takes many times as long, which shows in a large library.
  return Object.assign(listingOf(row), rest);
}

function toRow(skill: StoredSkill): Omit<SkillRow, 'owner'> {
  return {
    id: skill.id,
    name: skill.name,
    description: skill.description,
    kind: skill.kind,
    state: skill.state,
    origin: skill.origin,
    project: skill.project,
    source: skill.source ?? null,
    source_stamp: skill.sourceStamp ?? null,
    habit: toJson(skill.habit),
    evidence: toJson(skill.evidence),
    lines: JSON.stringify(skill.lines),
    reasons: JSON.stringify(skill.reasons),
    dismissed: flag(skill.dismissed),
    version: skill.version,
    last_version: skill.lastVersion,
    digest: skill.digest,
    held: toJson(skill.held),
    merged_into: toJson(skill.mergedInto),
    pinned: flag(skill.pinned),
    idle_days: skill.idleDays ?? 0,
    published: flag(skill.published),
  };
}
