import { sql } from "drizzle-orm";
import type { Cause } from "@/metrics/causes";
import type { Dimension, Group } from "@/metrics/dimensions";
import type { Scope } from "@/metrics/query";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { MARKED_FINDINGS } from "./marked-findings";

type LeadingRow = Group & { cause: Cause; place: string | null; cause_service: string };

/** For each group, the cause with the most breaks. An intended one leads only where there is no other. */
export function leadingCauses(db: Executor, scope: Scope, groupBy: readonly Dimension[]): Promise<LeadingRow[]> {
  const labels = sql.raw(groupBy.join());
  return analyticRows(
    db,
    sql`select distinct on (${labels}) ${labels}, cause, place, service as cause_service from ${MARKED_FINDINGS}
      where ${inScope(scope)} and breaks > 0 group by ${labels}, service, cause, place, mark
      order by ${labels}, mark is not distinct from 'intended', count(*) desc, cause, place, service`,
  );
}
