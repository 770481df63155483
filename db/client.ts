import type { SQL } from "drizzle-orm";
import type { PgDatabase } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsDatabase, type PostgresJsQueryResultHKT } from "drizzle-orm/postgres-js";
import postgres from "postgres";

export type Database = PostgresJsDatabase & { $client: postgres.Sql };
/** A database or one of its transactions. */
export type Executor = PgDatabase<PostgresJsQueryResultHKT>;

export interface PoolOptions {
  max?: number;
}

const CONNECT_TIMEOUT_SECONDS = 5;

export function connect(url: string, { max = 5 }: PoolOptions = {}): Database {
  return drizzle(postgres(url, { max, connect_timeout: CONNECT_TIMEOUT_SECONDS, prepare: false, onnotice: () => {} }));
}

export async function disconnect(db: Database): Promise<void> {
  await db.$client.end({ timeout: CONNECT_TIMEOUT_SECONDS });
}

/** Runs hand-written SQL. Pass times as ISO text; `bigint`, `numeric` and times come back as text. */
export async function rows<Row>(db: Executor, query: SQL): Promise<Row[]> {
  return [...(await db.execute(query))] as Row[];
}
