import { type SQL, sql } from "drizzle-orm";
import { faultBits } from "@/domain/conversations/faults";
import type { Counter } from "@/domain/metrics/counters";
import { countersOf, type Metric } from "@/domain/metrics/definitions";
import { countsTowards } from "../metrics/counts-towards";
import { SOURCE_LABELS } from "../schema/calls";

/** A condition on `calls`: it has neither a label nor an outline, and so is in no conversation. */
export const IS_UNLINKED = sql`(conversation is null and outlined_calls is null and outlined_failed_calls is null)`;

/** A call with a dropped block always has one of these flags, and only the flags are in the index of troubled calls. */
const FLAG_OF: Partial<Record<Counter, Counter>> = {
  prefix_dropped_blocks: "prefix_dropped_calls",
  model_dropped_blocks: "model_mismatch_calls",
  other_dropped_blocks: "other_mismatch_calls",
};

/** The rows of `labelled_calls` that count towards any of these metrics and can fire an alert, named `call`. */
export function callsWithFault(metrics: readonly Metric[]): SQL {
  const flags = metrics.flatMap(countersOf).map((name) => FLAG_OF[name] ?? name);
  return sql`(select * from labelled_calls
    where ${countsTowards(...metrics)} and ${countsTowards(...flags)} and time_estimated is not true) as call`;
}

/** The rows of `faulty_calls` for any of these metrics, with their labels. */
export function faultyCalls(metrics: readonly Metric[]): SQL {
  const counters = metrics.flatMap(countersOf);
  return sql`(select faulty_calls.*, ${SOURCE_LABELS} from faulty_calls join sources on sources.id = source_id
    where (faults & ${faultBits((fault) => counters.includes(fault))}::bigint) <> 0) as faulty`;
}
