import { sql } from "drizzle-orm";
import { analyticRows, type Executor } from "../client";

const MOST_ENVIRONMENTS = 200;

/** Past the limit, the oldest are kept: a sender that invents names must not push the real ones out. */
export async function listEnvironments(db: Executor): Promise<string[]> {
  const found = await analyticRows<{ environment: string }>(
    db,
    sql`select environment from sources group by environment order by min(first_seen) limit ${MOST_ENVIRONMENTS}`,
  );
  return found.map(({ environment }) => environment).sort();
}
