import { type SQL, sql } from "drizzle-orm";
import type { CallRecord } from "@/domain/calls/record";
import { analyticRows, type Executor } from "../client";
import { withLabels } from "../schema/calls";
import { toCallRecord } from "./call-row";

/**
 * The rows that a query of `calls` gives, as the API returns them, newest first. The labels are added afterwards, since
 * a worker of Citus that had to join them could not stop at a limit.
 */
export async function readRecords(db: Executor, query: SQL, options?: { byIndex: boolean }): Promise<CallRecord[]> {
  const found = await analyticRows<{ call: Record<string, unknown> }>(
    db,
    sql`with found as materialized (${query})
      select row_to_json(call) as call from (${withLabels("found")}) as call order by time desc, id desc`,
    options,
  );
  return found.map(({ call }) => toCallRecord(call));
}
