import { type SQL, sql } from "drizzle-orm";
import { type FaultGroup, faultBits } from "@/domain/conversations/faults";
import type { Counter } from "@/domain/metrics/counters";
import { countersOf, type Metric } from "@/domain/metrics/definitions";
import type { QueryScope } from "@/domain/metrics/query";
import { floorTo, HOUR_MS, toIso } from "@/domain/time";
import { countsTowards } from "../metrics/counts-towards";
import { SOURCE_LABELS } from "../schema/calls";
import { hasLabels, inScope } from "../scope";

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

/** A stored call is one number: its faults, its milliseconds into the hour in 22 bits, and these two. */
const BITS = { faults: 24, ms: 2, answered: 2, onFirstRelease: 1 };

/** A group as a row of `faulty_calls`, less its conversation. */
export function groupRow({ number, hour, arrivedAt, sourceId, account, calls }: FaultGroup): { number: number } {
  const packed = calls.map(({ time, faults, answered, onFirstRelease }) => {
    const flags = Number(answered) * BITS.answered + Number(onFirstRelease) * BITS.onFirstRelease;
    return (BigInt(faults) << BigInt(BITS.faults)) + BigInt(((time - hour) << BITS.ms) + flags);
  });
  const faults = calls.reduce((all, call) => all | BigInt(call.faults), 0n);
  const row = { number, account, source_id: sourceId, faults: `${faults}`, calls: `{${packed}}` };
  return Object.assign(row, { hour: toIso(hour), arrived_at: arrivedAt && toIso(arrivedAt) });
}

const UNPACKED = sql.raw(`call >> ${BITS.faults} as faults,
  hour + ((call & ${2 ** BITS.faults - 1}) >> ${BITS.ms}) * interval '1 ms' as time,
  (call & ${BITS.answered}) <> 0 as answered, (call & ${BITS.onFirstRelease}) <> 0 as on_first_release`);

/** The `from` and `where` of the faulty calls in a scope that count towards any of these metrics, with their labels. */
export function faultyCalls(metrics: readonly Metric[], { from, to, filters }: QueryScope): SQL {
  const counters = metrics.flatMap(countersOf);
  const hasFault = sql`(faults & ${faultBits((fault) => counters.includes(fault))}::bigint) <> 0`;
  const shared = sql`conversation_id, number, arrived_at, account, ${SOURCE_LABELS}`;
  return sql`(select ${shared}, ${UNPACKED} from (
      select ${shared}, hour, unnest(calls) as call from faulty_calls join sources on sources.id = source_id
      where hour >= ${toIso(floorTo(from, HOUR_MS))} and hour < ${toIso(to)} and ${hasFault} and ${hasLabels(filters)}
    ) as listed) as faulty
    where ${inScope({ from, to, filters: {} })} and ${hasFault}`;
}
