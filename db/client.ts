import { type SQL, sql } from "drizzle-orm";
import type { PgDatabase } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsDatabase, type PostgresJsQueryResultHKT } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { QUERY_LIMITS } from "@/metrics/query";

export type Database = PostgresJsDatabase & { $client: postgres.Sql };
/** A database or one of its transactions. */
export type Executor = PgDatabase<PostgresJsQueryResultHKT>;

export interface PoolOptions {
  max?: number;
  /** The backstop for a server that has gone silent. 0 waits for ever, as a migration must. */
  timeoutSeconds?: number;
}

const CONNECT_TIMEOUT_SECONDS = 5;
const CANCEL_TIMEOUT_SECONDS = 1;

export function connect(
  url: string,
  { max = 5, timeoutSeconds = QUERY_LIMITS.seconds + 5 }: PoolOptions = {},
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
      // Named statements do not survive a pooler in transaction mode.
      prepare: false,
      onnotice: () => {},
      connection: { application_name: "bindwatch", TimeZone: "UTC" },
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

/** Runs a query that may read many rows, under the limit on query time. */
export function analyticRows<Row>(db: Executor, query: SQL): Promise<Row[]> {
  return db.transaction(async (tx) => {
    // Compiling an aggregate for each partition takes longer than the query itself.
    await tx.execute(sql`select set_config('jit', 'off', true), set_config('work_mem', '64MB', true),
      set_config('statement_timeout', ${`${QUERY_LIMITS.seconds}s`}, true)`);
    return rows<Row>(tx, query);
  });
}
