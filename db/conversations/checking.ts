import { sql } from "drizzle-orm";
import type { Source } from "@/domain/conversations/call";
import { wayOf } from "@/domain/conversations/service-part";
import { DAY_MS, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";

/** How far before a range a model may have shown that it checks. */
const EVIDENCE_DAYS = 30;

/** Each model and route that has reported a prefix mismatch. It is known to check, so its clean reports are evidence. */
export async function readChecking(db: Executor, from: number): Promise<Set<string>> {
  const found = await analyticRows<Pick<Source, "model" | "route">>(
    db,
    sql`select distinct model, route from daily_sources join sources on id = source_id
      where time >= ${toIso(Math.max(0, from - EVIDENCE_DAYS * DAY_MS))}
        and coalesce(prefix_rejected_calls, prefix_dropped_calls, prefix_allowed_calls) is not null`,
  );
  return new Set(found.map(wayOf));
}
