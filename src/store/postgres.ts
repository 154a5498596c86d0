import {
  ColumnDefinitionNode,
  type DataTypeNode,
  Kysely,
  PostgresDialect,
  PostgresIntrospector,
  type PostgresPool,
  type PostgresPoolClient,
  PostgresQueryCompiler,
  sql,
} from 'kysely';
import pg from 'pg';
import { messageOf, WontedError } from '../text/error.ts';
import type { Db, Engine } from './database.ts';
import { withoutPassword } from './database-url.ts';
import { KeyedQueue } from './keyed-queue.ts';
import { isBehind, upgrade } from './schema.ts';
import { storable } from './store.ts';
import type { Tables } from './tables.ts';

/** Wonted's tables stand apart, so that it can share a database and never touch another's. */
const SCHEMA = 'wonted';
const CONNECTIONS = 10;
/** Fewer, so that a lone query finds a connection even while a transaction waits for it. */
const TRANSACTIONS = 7;
const CONNECT_PATIENCE_MS = 5000;
const POOL_PATIENCE_MS = 30_000;

// The server probes a silent client, so that a machine that is lost frees its locks in a minute.
const SESSION_SETTINGS = `
  set search_path = ${SCHEMA};
  set default_transaction_isolation = 'read committed';
  set lock_timeout = '5min';
  set tcp_keepalives_idle = 30; set tcp_keepalives_interval = 10; set tcp_keepalives_count = 3`;

/** With these, text sorts by its bytes and a number has 64 bits, as in SQLite. */
const COLUMN_TYPES: Record<string, string> = { text: 'text collate "C"', integer: 'bigint' };

const LOCK_TIMED_OUT = '55P03';
/** The classes of error code for a broken connection and for a server that shuts down. */
const SERVER_GONE = /^(?:08|57P)/;

/** Connects, and creates or upgrades the tables. All that is particular to PostgreSQL is here. */
export async function openPostgres(url: string): Promise<Db> {
  const dialect = new PostgresDialect({ pool: poolFor(url) });
  dialect.createQueryCompiler = () => new LikeSqliteCompiler();
  dialect.createIntrospector = (db) => new OwnSchemaIntrospector(db);
  const db = new Kysely<Tables>({ dialect });
  try {
    if (isBehind(await appliedMigrations(db))) await exclusively(db, 'migrations', createTables);
    return db;
  } catch (error) {
    await db.destroy();
    if (error instanceof WontedError) throw error;
    throw new WontedError(
      'bad-database',
      `Cannot open ${withoutPassword(url)}: ${causeOf(error)}.`,
    );
  }
}

async function appliedMigrations(db: Db): Promise<string[]> {
  const { rows } = await sql`select where to_regclass('migrations') is not null`.execute(db);
  if (rows.length === 0) return [];
  return (await db.selectFrom('migrations').select('name').execute()).map(({ name }) => name);
}

async function createTables(db: Db): Promise<void> {
  const { rows } = await sql<{ encoding: string; schema: string | null }>`
    select current_setting('server_encoding') as encoding, to_regnamespace(${SCHEMA}) as schema
  `.execute(db);
  if (rows[0]?.encoding !== 'UTF8') throw new Error('its encoding must be UTF8');
  // Even with "if not exists" this takes a right that the schema's owner may lack.
  if (!rows[0].schema) await db.schema.createSchema(SCHEMA).execute();
  await upgrade(db);
}

const turns = new WeakMap<Db, KeyedQueue>();

/** Waiting is done in this process where it can be, so that one owner cannot fill the pool. */
const exclusively: Engine['exclusively'] = (db, lock, work) => {
  const ofThisPool = turns.get(db) ?? new KeyedQueue(TRANSACTIONS);
  turns.set(db, ofThisPool);
  return ofThisPool.take(lock, () =>
    db.transaction().execute(async (inside) => {
      const key = sql`hashtextextended(${SCHEMA + lock}, 0)`;
      await sql`select pg_advisory_xact_lock(${key})`.execute(inside);
      return work(inside);
    }),
  );
};

export const POSTGRES: Engine = {
  exclusively,
  // A vacuum would read every owner's rows, so it is left to the server's own.
  purge: async () => {},
  async commitCounter(db) {
    const { rows } = await sql<{ ended: number }>`
      select pg_snapshot_xmax(now)::text::bigint - (select count(*) from pg_snapshot_xip(now)) ended
      from pg_current_snapshot() now`.execute(db);
    return rows[0]?.ended ?? 0;
  },
};

/** Until the transaction ends, others can read these tables but not write to them. */
export async function lockTables(db: Db, tables: string[]): Promise<void> {
  const names = sql.join(tables.map((table) => sql.table(table)));
  await sql`lock table ${names} in exclusive mode`.execute(db);
}

function poolFor(url: string): PostgresPool {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  types.setTypeParser(pg.types.builtins.NUMERIC, Number);
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'wonted',
    max: CONNECTIONS,
    connectionTimeoutMillis: POOL_PATIENCE_MS,
    keepAlive: true,
    keepAliveInitialDelayMillis: POOL_PATIENCE_MS,
    types,
    Client,
    onConnect: (client) => client.query(SESSION_SETTINGS),
  });
  // The pool drops an idle connection that breaks, and opens another when one is needed.
  pool.on('error', () => {});

  const unreachable = (error: unknown) =>
    new WontedError('no-database', `Cannot reach ${withoutPassword(url)}: ${causeOf(error)}.`);
  return {
    connect: () =>
      pool.connect().then(
        (client) => explaining(client, unreachable),
        (error) => Promise.reject(unreachable(error)),
      ),
    end: () => pool.end(),
  };
}

class Client extends pg.Client {
  constructor(config?: pg.ClientConfig) {
    super({ ...config, connectionTimeoutMillis: CONNECT_PATIENCE_MS });
    // Its query fails with the same error. Unheard, the event would end the process.
    this.on('error', () => {});
  }
}

/** Tells the failures that a caller can wait out from the faults of a query. */
function explaining(client: pg.PoolClient, unreachable: (error: unknown) => Error) {
  let isBroken = false;
  async function query(text: string, parameters: unknown[]) {
    try {
      return await client.query(text, parameters);
    } catch (error) {
      const code = error instanceof pg.DatabaseError ? error.code : undefined;
      if (code === LOCK_TIMED_OUT) {
        throw new WontedError('busy', 'Another process has kept the database locked. Try again.');
      }
      if (code && !SERVER_GONE.test(code)) throw error;
      isBroken = true;
      throw unreachable(error);
    }
  }
  return { query, release: () => client.release(isBroken) } as unknown as PostgresPoolClient;
}

/** Where a name has several addresses, Node's error has no message of its own. */
const causeOf = (error: unknown) =>
  messageOf(error instanceof AggregateError ? error.errors[0] : error);

class LikeSqliteCompiler extends PostgresQueryCompiler {
  protected override visitDataType({ dataType }: DataTypeNode): void {
    const isOfColumn = this.parentNode && ColumnDefinitionNode.is(this.parentNode);
    this.append((isOfColumn && COLUMN_TYPES[dataType]) || dataType);
  }

  protected override addParameter(value: unknown): void {
    super.addParameter(storable(value));
  }
}

class OwnSchemaIntrospector extends PostgresIntrospector {
  override async getTables() {
    return (await super.getTables()).filter(({ schema }) => schema === SCHEMA);
  }
}
