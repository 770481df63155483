import { sql } from "drizzle-orm";
import type { CallRecord } from "@/domain/calls/record";
import type { Outcome } from "@/domain/causes/causes";
import type { CauseKey } from "@/domain/causes/status";
import { RETRY_WAIT_MS } from "@/domain/conversations/faults";
import { type Outage, REFUSAL_OUTCOMES } from "@/domain/fixes/now";
import type { QueryScope } from "@/domain/metrics/query";
import { listCalls } from "../calls/list-calls";
import { analyticRows, type Executor } from "../client";
import { inScope } from "../scope";
import { isoTime } from "../sql/time";
import { ofCause } from "./status";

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
  const latest = async (condition = sql`true`): Promise<{ id: string; at: string; outcome: Outcome } | undefined> =>
    (
      await analyticRows<{ id: string; at: string; outcome: Outcome }>(
        db,
        sql`select call_id as id, ${isoTime("time")} as at, outcome from labelled_findings
          where ${inScope(query)} and ${ofCause(query.key)} and ${condition} order by time desc limit 1`,
      )
    )[0];
  const refusal = await latest(sql`outcome in ${REFUSAL_OUTCOMES}`);
  const finding = refusal ?? (await latest());
  if (!finding) return undefined;

  const from = Date.parse(finding.at);
  const { filters } = query;
  const [call] = (await listCalls(db, { from, to: from + 1, filters, search: finding.id, limit: 1 })).rows;
  if (!call) return undefined;
  const { outcome } = finding;
  if (call.not_rescued && call.not_rescued !== "cancelled") return { call, outcome, rescued: "some" };
  // A refusal is reported before its retry has ended, so the rescues just before it count too.
  const range = { from: from - RETRY_WAIT_MS, to: Math.max(query.to, Date.now()) + 1 };
  const since = { ...range, filters, metric: "rescued_calls", limit: 1 } as const;
  const isRescued = call.rescue || (refusal && !call.thread && (await listCalls(db, since)).rows.length > 0);
  return { call, outcome, rescued: isRescued ? "all" : undefined };
}
