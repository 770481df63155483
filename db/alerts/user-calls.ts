import { sql } from "drizzle-orm";
import type { QueryScope } from "@/domain/metrics/query";
import { ofCause } from "../causes/status";
import { analyticRows, type Executor } from "../client";
import type { Fault } from "../incidents/affected";
import { countsTowards } from "../metrics/counts-towards";
import { inScope } from "../scope";

/** How many of one user's calls have a fault. No total is kept by user, so this reads the calls. */
export async function countUserCalls(db: Executor, user: string, fault: Fault, scope: QueryScope): Promise<number> {
  const hasFault =
    "metrics" in fault
      ? countsTowards(...fault.metrics)
      : sql`id in (select call_id from labelled_findings
          where ${inScope(scope)} and ${fault.cause ? ofCause(fault.cause) : sql`true`})`;
  const [found] = await analyticRows<{ calls: number }>(
    db,
    sql`select count(*)::int as calls from labelled_calls where end_user = ${user} and ${inScope(scope)} and ${hasFault}`,
  );
  return found?.calls ?? 0;
}
