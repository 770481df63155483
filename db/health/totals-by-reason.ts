import { sql } from "drizzle-orm";
import { type Executor, rows } from "../client";

export interface ReasonTotal {
  side: "refusal" | "loss";
  reason: string;
  count: number;
}

/** Over all services, so nothing is cut off. */
export function totalsByReason(db: Executor, since: Date): Promise<ReasonTotal[]> {
  return rows<ReasonTotal>(
    db,
    sql`select 'refusal' as side, reason, sum(count)::float8 as count
        from ingest_refusals where hour >= ${since.toISOString()} group by reason
        union all
        select 'loss', reason, sum(count)::float8 from senders where last_seen >= ${since.toISOString()} group by reason`,
  );
}
