import type { SQL } from "drizzle-orm";
import { type PgDatabase, PgDialect } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsDatabase, type PostgresJsQueryResultHKT } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { localSettings } from "./sql/settings";

export type Database = PostgresJsDatabase & { $client: postgres.Sql };
/** A database or one of its transactions. */
export type Executor = PgDatabase<PostgresJsQueryResultHKT>;

export interface PoolOptions {
  max?: number;
  /** The backstop for a server that has gone silent. 0 waits for ever, as a migration must. */
  timeoutSeconds?: number;
  /** Lets `preparedRows` name its statements, which do not survive a pooler in transaction mode. */
  prepare?: boolean;
}

const CONNECT_TIMEOUT_SECONDS = 5;
const CANCEL_TIMEOUT_SECONDS = 1;
/** A plan made while a table was empty would go on scanning all of it as it grows. */
const FOR_KEPT_PLANS = { enable_seqscan: "off", jit: "off" };

export function connect(
  url: string,
  { max = 5, timeoutSeconds = QUERY_LIMITS.seconds + 5, prepare = false }: PoolOptions = {},
): Database {
  return drizzle(
    postgres(url, {
      max,
      connect_timeout: CONNECT_TIMEOUT_SECONDS,
      query_timeout: timeoutSeconds,
      queue_timeout: timeoutSeconds,
      cancel_timeout: CANCEL_TIMEOUT_SECONDS,
      // The default grows to 20 s, during which a database that is back would still look down.
      backoff: () => 0.25,
      prepare,
      onnotice: () => {},
      connection: { application_name: "bindwatch", TimeZone: "UTC", ...(prepare && FOR_KEPT_PLANS) },
    }),
  );
}

export async function disconnect(db: Database): Promise<void> {
  await db.$client.end({ timeout: CONNECT_TIMEOUT_SECONDS });
}

/** Runs hand-written SQL. Pass times as ISO text; `bigint`, `numeric` and times come back as text. */
export async function rows<Row>(db: Executor, query: SQL): Promise<Row[]> {
  return [...(await db.execute(query))] as Row[];
}

/** False behind a pooler, which gives its clients a process id of its own making. */
export async function isDirect(db: Database): Promise<boolean> {
  const result = await db.$client`select pg_backend_pid() as pid`;
  return result[0]?.pid === result.state.pid;
}

const dialect = new PgDialect();

/** Like `rows`, for a statement whose text never changes, and which runs so often that planning it would show. */
export async function preparedRows<Row>(db: Database, query: SQL): Promise<Row[]> {
  const { sql: text, params } = dialect.sqlToQuery(query);
  return [...(await db.$client.unsafe(text, params as string[], { prepare: true }))] as Row[];
}

/**
 * Runs a query that may read many rows, under the limit on query time. A search must set `byIndex`: Postgres takes a
 * Bloom index to match nearly every block, and would rather read the whole table.
 */
export function analyticRows<Row>(db: Executor, query: SQL, { byIndex = false } = {}): Promise<Row[]> {
  return db.transaction(async (tx) => {
    // Compiling an aggregate for each partition takes longer than the query itself.
    const limits = { jit: "off", work_mem: "64MB", statement_timeout: `${QUERY_LIMITS.seconds}s` };
    await tx.execute(localSettings({ ...limits, enable_seqscan: byIndex ? "off" : "on" }));
    return rows<Row>(tx, query);
  });
}
