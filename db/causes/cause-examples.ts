import { sql } from "drizzle-orm";
import { CAUSE_LIMITS, type CauseExample } from "@/metrics/cause-report";
import type { CauseKey } from "@/metrics/cause-status";
import type { Scope } from "@/metrics/query";
import { analyticRows, type Executor } from "../client";
import { isoTime } from "../iso-time";
import { inScope } from "../scope";
import { IS_ONE_TIME, ofCause } from "./status";

/** Recurring breaks come first: the latest ones are often the fix's own, which show the wrong edit. */
export function causeExamples(db: Executor, key: CauseKey, scope?: Scope): Promise<CauseExample[]> {
  return analyticRows<CauseExample>(
    db,
    sql`select call_id as id, ${isoTime("time")} as time, account, release, model, path, outcome,
        ${IS_ONE_TIME} as one_time
      from labelled_findings where ${ofCause(key)} and ${scope ? inScope(scope) : sql`true`}
      order by one_time, labelled_findings.time desc, call_id limit ${CAUSE_LIMITS.examples}`,
  );
}
