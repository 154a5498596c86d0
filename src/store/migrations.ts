import type { ColumnDataType, Kysely } from 'kysely';
import type { MigrationName } from './schema.ts';
import type { Tables } from './tables.ts';

type Db = Kysely<Tables>;

/** A column may be null only where its type ends with a question mark. */
type Columns = Record<string, `${'text' | 'integer' | 'bytea'}${'' | '?'}`>;

/** Applies what is missing. The caller holds a transaction, so only one process does. */
export async function migrate(db: Db): Promise<void> {
  await db.schema
    .createTable('migrations')
    .ifNotExists()
    .addColumn('name', 'text', (column) => column.primaryKey())
    .execute();
  const applied = await db.selectFrom('migrations').select('name').execute();

  for (const [name, apply] of Object.entries(MIGRATIONS)) {
    if (applied.some((row) => row.name === name)) continue;
    await apply(db);
    await db.insertInto('migrations').values({ name }).execute();
  }
}

export const MIGRATIONS: Record<MigrationName, (db: Db) => Promise<void>> = {
  '001-history': createHistory,
  '002-skills': createSkills,
  '003-experience': createExperience,
};

async function createHistory(db: Db): Promise<void> {
  await createTable(db, 'projects', ['id'], {
    id: 'text',
    name: 'text',
    folders: 'text',
    remotes: 'text',
    files: 'text',
    excluded: 'integer',
  });
  await createTable(db, 'history_files', ['id'], {
    id: 'text',
    stamp: 'text',
    cursor: 'text?',
    skipped_projects: 'text',
  });
  await createTable(db, 'episodes', ['id'], {
    id: 'text',
    project: 'text',
    session: 'text',
    position: 'integer',
    calls: 'integer',
    happened_at: 'text',
    imported_at: 'text',
    arrival: 'integer',
    body: 'text',
  });
  await createTable(db, 'forgotten_rules', ['id'], { id: 'text', rule: 'text' });
  await createTable(db, 'forgotten_episodes', ['id'], { id: 'text' });
  await createTable(db, 'judgements', ['episode'], {
    episode: 'text',
    basis: 'text',
    body: 'text',
  });
  await createTable(db, 'unmined', ['project'], { project: 'text' });
  await index(db, 'episodes', ['project', 'happened_at', 'arrival']).execute();
  await index(db, 'episodes', ['happened_at', 'arrival']).execute();
  await index(db, 'episodes', ['imported_at']).execute();
  await index(db, 'episodes', ['arrival']).execute();
  await index(db, 'episodes', ['session', 'happened_at']).execute();
}

async function createSkills(db: Db): Promise<void> {
  await createTable(db, 'skills', ['id'], {
    id: 'text',
    name: 'text',
    description: 'text',
    kind: 'text',
    state: 'text',
    origin: 'text',
    project: 'text',
    source: 'text?',
    source_stamp: 'text?',
    habit: 'text?',
    evidence: 'text?',
    lines: 'text',
    reasons: 'text',
    dismissed: 'integer',
    version: 'integer',
    last_version: 'integer',
    digest: 'text',
    held: 'text?',
    merged_into: 'text?',
    pinned: 'integer',
    idle_days: 'integer',
    published: 'integer',
    revision: 'integer?',
  });
  await createTable(db, 'revisions', [], {
    series: 'text',
    build: 'text',
    built_at: 'text',
    number: 'integer',
  });
  await createTable(db, 'versions', ['skill', 'number'], {
    skill: 'text',
    number: 'integer',
    proposal: 'text',
    origin: 'text',
    digest: 'text',
    restores: 'integer?',
    reason: 'text',
    description: 'text',
    procedure: 'text?',
    evidence: 'text?',
    lines: 'text',
    tests: 'text',
    created_at: 'text',
  });
  await createTable(db, 'files', ['skill', 'version', 'path'], {
    skill: 'text',
    version: 'integer',
    path: 'text',
    executable: 'integer',
    content: 'bytea',
  });
  await createTable(db, 'proposals', ['id'], {
    id: 'text',
    skill: 'text',
    based_on: 'integer?',
    origin: 'text',
    action: 'text',
    reason: 'text',
    decision: 'text',
    reasons: 'text',
    created_at: 'text',
  });
  await createTable(db, 'embeddings', ['skill'], {
    skill: 'text',
    model: 'text',
    basis: 'text',
    vector: 'bytea',
  });
  await index(db, 'skills', ['name']).unique().execute();
  await index(db, 'skills', ['published']).execute();
  await index(db, 'skills', ['state']).execute();
  await index(db, 'skills', ['project', 'state']).execute();
  await index(db, 'skills', ['origin', 'project', 'source_stamp']).execute();
  await index(db, 'skills', ['revision']).execute();
  await db.schema.createIndex('revisions_by_time').on('revisions').column('built_at').execute();
}

async function createExperience(db: Db): Promise<void> {
  await createTable(db, 'events', ['id'], {
    id: 'text',
    skill: 'text',
    version: 'integer',
    sequence: 'integer',
    type: 'text',
    episode: 'text?',
    details: 'text',
    created_at: 'text',
  });
  await createTable(db, 'notes', ['skill', 'id'], {
    skill: 'text',
    id: 'text',
    sequence: 'integer',
    project: 'text',
    origin: 'text',
    text: 'text',
    created_at: 'text',
  });
  await createTable(db, 'profile', ['project', 'key'], {
    project: 'text',
    key: 'text',
    value: 'text',
    origin: 'text',
    episodes: 'text',
    updated_at: 'text',
  });
  await createTable(db, 'permits', ['id'], {
    id: 'text',
    skill: 'text',
    kind: 'text',
    details: 'text',
    created_at: 'text',
  });
  await createTable(db, 'tokens', ['hash'], {
    hash: 'text',
    id: 'text',
    name: 'text',
    role: 'text',
    created_at: 'text',
  });
  await createTable(db, 'offers', ['id'], {
    id: 'text',
    session: 'text',
    skill: 'text',
    version: 'integer',
    occasion: 'text',
    per_mille: 'integer',
    offered_at: 'text',
    settled: 'integer',
  });
  await createTable(db, 'trials', ['skill', 'session'], {
    skill: 'text',
    session: 'text',
    withheld: 'integer',
    offered_at: 'text',
  });
  await createTable(db, 'templates', ['skill', 'digest', 'path'], {
    skill: 'text',
    digest: 'text',
    path: 'text',
    source: 'text',
    version: 'integer',
    content: 'bytea',
    executable: 'integer',
  });
  await createTable(db, 'curated', ['episode'], { episode: 'text' });
  await createTable(db, 'curator_calls', ['id'], {
    id: 'text',
    project: 'text',
    body: 'text',
    episodes: 'text',
    skill: 'text?',
    version: 'integer?',
    reasons: 'text?',
    created_at: 'text',
  });
  await createTable(db, 'model_calls', ['id'], {
    id: 'text',
    day: 'text',
    model: 'text',
    purpose: 'text',
    input_tokens: 'integer',
    output_tokens: 'integer',
  });
  await createTable(db, 'daily_tokens', ['day'], { day: 'text', tokens: 'integer' });
  await createTable(db, 'retention', [], { days: 'integer' });
  await createTable(db, 'clock', [], { trusted_at: 'text', jumped_to: 'text?' });
  await index(db, 'events', ['skill', 'sequence', 'created_at']).execute();
  await index(db, 'events', ['episode']).execute();
  await index(db, 'offers', ['session']).execute();
  await index(db, 'offers', ['settled', 'session']).execute();
}

/** Every table starts with the owner, and so does every key. */
async function createTable(db: Db, name: string, key: string[], columns: Columns): Promise<void> {
  let table = db.schema
    .createTable<string>(name)
    .addColumn<string>('owner', 'text', (column) => column.notNull());
  for (const [columnName, declared] of Object.entries(columns)) {
    const type = declared.replace('?', '') as ColumnDataType;
    const isOptional = declared.endsWith('?');
    table = table.addColumn(columnName, type, (column) => (isOptional ? column : column.notNull()));
  }
  await table.addPrimaryKeyConstraint(`${name}_key`, ['owner', ...key]).execute();
}

function index(db: Db, table: string, columns: string[]) {
  return db.schema
    .createIndex(`${table}_by_${columns[0]}`)
    .on(table)
    .columns(['owner', ...columns]);
}
