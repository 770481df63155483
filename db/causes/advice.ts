import { sql } from "drizzle-orm";
import type { CallRecord } from "@/domain/calls/record";
import type { Outcome } from "@/domain/causes/causes";
import type { CauseKey } from "@/domain/causes/status";
import { type CallMark, keyOf } from "@/domain/conversations/call";
import { RETRY_WAIT_MS } from "@/domain/conversations/faults";
import { type Outage, REFUSAL_OUTCOMES } from "@/domain/fixes/now";
import type { QueryScope } from "@/domain/metrics/query";
import { listCalls } from "../calls/list-calls";
import { recordsOf } from "../calls/read-records";
import { analyticRows, type Executor } from "../client";
import { epochMs } from "../sql/time";
import { ofCauseIn } from "./status";

interface Occurrence {
  call: CallRecord;
  outcome: Outcome;
  rescued: Outage["rescued"];
}

/** The cause's latest refusal in the range, or else its latest finding, and whether rescue has been at work since. */
export async function latestOccurrence(
  db: Executor,
  query: QueryScope & { key: CauseKey },
): Promise<Occurrence | undefined> {
  const { filters, key } = query;
  const matching = await ofCauseIn(db, key, query);
  async function latest(condition = sql`true`): Promise<(CallMark & { outcome: Outcome }) | undefined> {
    const found = await analyticRows<CallMark & { outcome: Outcome }>(
      db,
      sql`select call_id as id, ${epochMs("time")} as time, outcome from findings
        where ${matching} and ${condition} order by findings.time desc limit 1`,
    );
    return found[0];
  }
  const refusal = await latest(sql`outcome in ${REFUSAL_OUTCOMES}`);
  const finding = refusal ?? (await latest());
  if (!finding) return undefined;

  const call = (await recordsOf(db, [finding])).get(keyOf(finding));
  if (!call) return undefined;
  const { outcome } = finding;
  if (call.not_rescued && call.not_rescued !== "cancelled") return { call, outcome, rescued: "some" };
  // A refusal is reported before its retry has ended, so the rescues just before it count too.
  const range = { from: finding.time - RETRY_WAIT_MS, to: Math.max(query.to, Date.now()) + 1 };
  const since = { ...range, filters, metric: "rescued_calls", limit: 1 } as const;
  const isRescued = call.rescue || (refusal && !call.thread && (await listCalls(db, since)).rows.length > 0);
  return { call, outcome, rescued: isRescued ? "all" : undefined };
}
