import { sql } from "drizzle-orm";
import { narrow } from "@/domain/access/limit";
import type { Source } from "@/domain/conversations/call";
import { wayOf } from "@/domain/conversations/service-part";
import type { QueryScope } from "@/domain/metrics/query";
import { DAY_MS, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { hasLabels } from "../scope";

/** How far before a range a model may have shown that it checks. */
const EVIDENCE_DAYS = 30;

/** Each model and route that has reported a prefix mismatch. It is known to check, so its clean reports are evidence. */
export async function readChecking(db: Executor, { from, within }: QueryScope): Promise<Set<string>> {
  const found = await analyticRows<Pick<Source, "model" | "route">>(
    db,
    sql`select distinct model, route from ${sql.raw(within?.accounts ? "daily_account_sources" : "daily_sources")}
      join sources on id = source_id
      where time >= ${toIso(Math.max(0, from - EVIDENCE_DAYS * DAY_MS))} and ${hasLabels(narrow({}, within))}
        and coalesce(prefix_rejected_calls, prefix_dropped_calls, prefix_allowed_calls) is not null`,
  );
  return new Set(found.map(wayOf));
}
