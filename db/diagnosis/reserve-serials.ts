import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";

/** The first of `count` consecutive serials. Safe only under the diagnosis lock. */
export async function reserveSerials(tx: Executor, count: number): Promise<number> {
  const [reserved] = await rows<{ last: number }>(
    tx,
    sql`select setval('outline_serials', nextval('outline_serials') + ${count - 1})::float8 as last`,
  );
  return (reserved?.last as number) - count + 1;
}
