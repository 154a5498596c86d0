import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import {
  type CompiledQuery,
  type DatabaseConnection,
  Kysely,
  SqliteDialect,
  SqliteDriver,
  SqliteQueryCompiler,
  sql,
} from 'kysely';
import { messageOf, WontedError } from '../text/error.ts';
import type { Engine } from './database.ts';
import { isBehind, upgrade } from './schema.ts';
import { canWrite, explained, isEmpty } from './sqlite-faults.ts';
import { connect } from './sqlite-module.ts';
import { storable } from './store.ts';
import type { Tables } from './tables.ts';

const READ_PATIENCE_MS = 5000;
/** Where the file's header names its kind of journal, and the value for a plain one. */
const JOURNAL_BYTES = { start: 18, end: 20, plain: 1 };
const RETRY_MS = 20;
const MAX_RETRIES = (5 * 60_000) / RETRY_MS;

/** Opens the database, and creates or upgrades it. All that is particular to SQLite is here. */
export async function openSqlite(path: string): Promise<Kysely<Tables>> {
  let database: Database.Database | undefined;
  try {
    if (!existsSync(path)) appendFileSync(path, '', { mode: 0o600 });
    const hasLog = !isEmpty(`${path}-wal`);
    if (hasLog) refuseNewer(path);
    const isCopy = !hasLog && !canWrite(dirname(path));
    database = isCopy ? copyInMemory(path) : connect(path, { timeout: READ_PATIENCE_MS });
    return await prepare(database, path);
  } catch (cause) {
    database?.close();
    const error = explained(path, cause);
    if (error instanceof WontedError) throw error;
    throw new WontedError('bad-database', `Cannot open ${path}: ${messageOf(cause)}`, { cause });
  }
}

/** Read-only, because any other connection would move the log into the file as it closes. */
function refuseNewer(path: string): void {
  const reader = connect(path, { readonly: true, timeout: READ_PATIENCE_MS });
  try {
    isBehind(appliedMigrations(reader));
  } finally {
    reader.close();
  }
}

/** For a read-only folder. Even to read a file in WAL mode, SQLite must create two beside it. */
function copyInMemory(path: string): Database.Database {
  const { plain, start, end } = JOURNAL_BYTES;
  return connect(readFileSync(path).fill(plain, start, end), { readonly: true });
}

async function prepare(database: Database.Database, path: string): Promise<Kysely<Tables>> {
  const needsUpgrade = isBehind(appliedMigrations(database));
  if (!database.readonly) await whenFree(database, 'pragma journal_mode = wal');
  database.pragma('synchronous = normal');
  database.pragma('secure_delete = on');

  const dialect = new SqliteDialect({ database });
  dialect.createDriver = () => new OneWriterDriver(database, path);
  dialect.createQueryCompiler = () => new StorableCompiler();
  const db = new Kysely<Tables>({ dialect });
  // Kysely connects lazily, and would not close a database that it never connected to.
  await db.connection().execute(async () => {});
  if (needsUpgrade) await db.transaction().execute(upgrade);
  return db;
}

export const SQLITE: Engine = {
  // Its one write lock stands for every other.
  exclusively: (db, _lock, work) => db.transaction().execute(work),
  purge,
  commitCounter,
};

/** For a database that will be thrown away, and so need not wait for the disk. */
export async function neverSync(db: Kysely<Tables>): Promise<void> {
  await sql`pragma synchronous = off`.execute(db);
}

/** Leaves no byte of a deleted row in the file or its log. */
async function purge(db: Kysely<Tables>): Promise<void> {
  await sql`vacuum`.execute(db);
  const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`.execute(db);
  if (rows[0]?.busy === 0) return;
  const message = 'Another process is reading the database, so its log still holds what was erased';
  throw new WontedError('busy', `${message}. Try again.`);
}

export function appliedMigrations(database: Database.Database): string[] {
  if (!database.prepare("select 1 from sqlite_master where name = 'migrations'").get()) return [];
  return database.prepare<[], string>('select name from migrations').pluck().all();
}

class StorableCompiler extends SqliteQueryCompiler {
  protected override addParameter(value: unknown): void {
    super.addParameter(storable(value));
  }
}

/** A transaction takes the write lock at once, so what it reads is still true when it writes. */
class OneWriterDriver extends SqliteDriver {
  readonly #database: Database.Database;
  readonly #path: string;

  constructor(database: Database.Database, path: string) {
    super({ database });
    this.#database = database;
    this.#path = path;
  }

  override async acquireConnection(): Promise<DatabaseConnection> {
    const connection = await super.acquireConnection();
    return {
      executeQuery: async <Row>(query: CompiledQuery) => {
        try {
          return await connection.executeQuery<Row>(query);
        } catch (error) {
          throw explained(this.#path, error);
        }
      },
      streamQuery: (...args) => connection.streamQuery(...args),
    };
  }

  override async beginTransaction(): Promise<void> {
    try {
      await whenFree(this.#database, 'begin immediate');
      // A newer release may have upgraded it since it was opened.
      isBehind(appliedMigrations(this.#database));
    } catch (error) {
      await this.rollbackTransaction();
      throw explained(this.#path, error);
    }
  }

  /** On a full disk SQLite has done it already, and a second try would hide that cause. */
  override async rollbackTransaction(): Promise<void> {
    if (this.#database.inTransaction) this.#database.exec('rollback');
  }
}

/** SQLite's own wait blocks the thread, and the writer that it waits for may be on that thread. */
async function whenFree(database: Database.Database, statement: string): Promise<void> {
  for (let retries = 0; retries < MAX_RETRIES; retries++) {
    if (tryAtOnce(database, statement)) return;
    await sleep(RETRY_MS);
  }
  throw new WontedError('busy', `Another process has kept ${database.name} locked. Try again.`);
}

function tryAtOnce(database: Database.Database, statement: string): boolean {
  database.pragma('busy_timeout = 0');
  try {
    database.exec(statement);
    return true;
  } catch (error) {
    if (error instanceof Database.SqliteError && error.code.startsWith('SQLITE_BUSY')) return false;
    throw error;
  } finally {
    database.pragma(`busy_timeout = ${READ_PATIENCE_MS}`);
  }
}

async function commitCounter(db: Kysely<Tables>): Promise<number> {
  const { rows } = await sql<{ data_version: number }>`pragma data_version`.execute(db);
  return rows[0]?.data_version ?? 0;
}
