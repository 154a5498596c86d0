import { type Kysely, SqliteIntrospector } from 'kysely';
import { SQLITE } from './sqlite.ts';
import type { Tables } from './tables.ts';

export type Db = Kysely<Tables>;

/** What SQLite and PostgreSQL each do in a way of their own. */
export interface Engine {
  /** One transaction, beside which no other with this lock runs in any process. Do not nest it. */
  exclusively<Result>(db: Db, lock: string, work: (inside: Db) => Promise<Result>): Promise<Result>;
  /** Clears away what it can of deleted rows. It cannot run in a transaction. */
  purge(db: Db): Promise<void>;
  /** It changes with each commit of another process. */
  commitCounter(db: Db): Promise<number>;
}

const isPostgres = (db: Db) => !(db.introspection instanceof SqliteIntrospector);

async function engineOf(db: Db): Promise<Engine> {
  return isPostgres(db) ? (await import('./postgres.ts')).POSTGRES : SQLITE;
}

export const exclusively: Engine['exclusively'] = async (db, lock, work) =>
  (await engineOf(db)).exclusively(db, lock, work);

export const purge: Engine['purge'] = async (db) => (await engineOf(db)).purge(db);

export const commitCounter: Engine['commitCounter'] = async (db) =>
  (await engineOf(db)).commitCounter(db);
