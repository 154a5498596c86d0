import type { TestReport } from '../skill/code.ts';
import type { Procedure } from '../skill/procedure.ts';
import type { Evidence, Line } from '../skill/proposal.ts';
import type { Origin, SkillFile } from '../skill/skill.ts';
import { groupBy } from '../text/tally.ts';
import { insert, type Store, selectInBatches } from './store.ts';
import { parseStored } from './stored-json.ts';
import { type FileRow, flag, fromJson, toJson, type VersionRow } from './tables.ts';

/** Once stored, only its test status changes, and retention erases requests in its evidence. */
export interface Version {
  skill: string;
  number: number;
  proposal: string;
  /** The skill's origin and digest while this version is in use. */
  origin: Origin;
  digest: string;
  /** The version that it brought back, if it was an undo. */
  restores?: number;
  reason: string;
  description: string;
  procedure?: Procedure;
  evidence?: Evidence;
  lines: Line[];
  files: SkillFile[];
  tests: TestReport['status'];
}

export interface VersionKey {
  id: string;
  version: number;
}

export async function addVersions(store: Store, versions: Version[], now: string): Promise<void> {
  const rows = versions.map((version) => ({
    skill: version.skill,
    number: version.number,
    proposal: version.proposal,
    origin: version.origin,
    digest: version.digest,
    restores: version.restores ?? null,
    reason: version.reason,
    description: version.description,
    procedure: toJson(version.procedure),
    evidence: toJson(version.evidence),
    lines: JSON.stringify(version.lines),
    tests: version.tests,
    created_at: now,
  }));
  const files = versions.flatMap(({ skill, number, files }) =>
    files.map(({ path, content, executable }) => ({
      skill,
      version: number,
      path,
      content,
      executable: flag(executable),
    })),
  );
  await insert(store, 'versions', rows);
  await insert(store, 'files', files);
}

/** One version of each of these skills, with its files, by the skill's id. */
export async function loadVersions(
  store: Store,
  keys: VersionKey[],
): Promise<Map<string, Version>> {
  const { db, owner } = store;
  const versions = new Map<string, Version>();

  for (const [number, group] of groupBy(keys, (key) => key.version)) {
    const ids = group.map((key) => key.id);
    const rows = await selectInBatches(ids, (batch) =>
      db
        .selectFrom('versions')
        .selectAll()
        .where(({ and }) => and({ owner, number }))
        .where('skill', 'in', batch),
    );
    const files = await selectInBatches(ids, (batch) =>
      db
        .selectFrom('files')
        .selectAll()
        .where(({ and }) => and({ owner, version: number }))
        .where('skill', 'in', batch)
        .orderBy('skill')
        .orderBy('path'),
    );
    for (const row of rows) versions.set(row.skill, toVersion(row));
    for (const row of files) versions.get(row.skill)?.files.push(toFile(row));
  }
  return versions;
}

export async function loadVersion(store: Store, key: VersionKey): Promise<Version> {
  return versionOf(await loadVersions(store, [key]), key);
}

export function versionOf(versions: Map<string, Version>, key: VersionKey): Version {
  const version = versions.get(key.id);
  if (!version) throw new Error(`The database lacks version ${key.version} of skill ${key.id}.`);
  return version;
}

export async function saveTestStatus(
  { db, owner }: Store,
  { id: skill, version: number }: VersionKey,
  tests: Version['tests'],
): Promise<void> {
  await db
    .updateTable('versions')
    .set({ tests })
    .where(({ and }) => and({ owner, skill, number }))
    .execute();
}

/** Passes the evidence of every version through `rewrite`. */
export async function rewriteEvidence(
  { db, owner }: Store,
  rewrite: (evidence: Evidence) => Evidence,
): Promise<void> {
  const rows = await db
    .selectFrom('versions')
    .select(['skill', 'number', 'evidence'])
    .where('owner', '=', owner)
    .execute();
  for (const { skill, number, evidence: before } of rows) {
    const evidence = before && toJson(rewrite(parseStored(before)));
    if (evidence === before) continue;
    await db
      .updateTable('versions')
      .set({ evidence })
      .where(({ and }) => and({ owner, skill, number }))
      .execute();
  }
}

function toVersion(row: VersionRow): Version {
  return {
    skill: row.skill,
    number: row.number,
    proposal: row.proposal,
    origin: row.origin,
    digest: row.digest,
    restores: row.restores ?? undefined,
    reason: row.reason,
    description: row.description,
    procedure: fromJson(row.procedure),
    evidence: fromJson(row.evidence),
    lines: parseStored(row.lines),
    files: [],
    tests: row.tests,
  };
}

export function toFile({ path, content, executable }: FileRow): SkillFile {
  return { path, content, ...(executable === 1 && { executable: true }) };
}

/** When the first version of each of these skills was made, by its id. */
export async function creationTimes(
  { db, owner }: Store,
  skills: string[],
): Promise<Map<string, string>> {
  const rows = await selectInBatches(skills, (batch) =>
    db
      .selectFrom('versions')
      .select(['skill', 'created_at'])
      .where(({ and }) => and({ owner, number: 1 }))
      .where('skill', 'in', batch),
  );
  return new Map(rows.map((row) => [row.skill, row.created_at]));
}

/** The procedure of each skill's current version, by its id: in these projects, or in all. */
export async function loadProcedures(store: Store, projects?: string[]) {
  const all = currentVersions(store)
    .select(['id', 'state', 'procedure'])
    .where('procedure', 'is not', null);
  const rows = projects
    ? await selectInBatches(projects, (batch) => all.where('project', 'in', batch))
    : await all.orderBy('id').execute();
  return new Map(
    rows.map(({ id, state, procedure }) => [
      id,
      { state, procedure: fromJson<Procedure>(procedure) },
    ]),
  );
}

/** When the version in use was made, by the skill's id. */
export async function currentVersionTimes(store: Store): Promise<Map<string, string>> {
  const rows = await currentVersions(store).select(['skills.id', 'versions.created_at']).execute();
  return new Map(rows.map((row) => [row.id, row.created_at]));
}

function currentVersions({ db, owner }: Store) {
  return db
    .selectFrom('skills')
    .innerJoin('versions', (join) =>
      join
        .on('versions.owner', '=', owner)
        .onRef('versions.skill', '=', 'skills.id')
        .onRef('versions.number', '=', 'skills.version'),
    )
    .where('skills.owner', '=', owner);
}
