import { type SQL, sql } from "drizzle-orm";
import { type FaultGroup, type FaultyCall, faultBits } from "@/domain/conversations/faults";
import type { Counter } from "@/domain/metrics/counters";
import { countersOf, type Metric } from "@/domain/metrics/definitions";
import type { QueryScope } from "@/domain/metrics/query";
import { floorTo, HOUR_MS, toIso } from "@/domain/time";
import { countsTowards } from "../metrics/counts-towards";
import { SOURCE_LABELS } from "../schema/calls";
import { hasLabels, inRange } from "../scope";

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

/** A stored call is one number. These are the first bits of its parts. `ms` counts from the start of the hour. */
const PLACE = { onFirstRelease: 0, answered: 1, ms: 2, faults: 24 };

function pack({ time, faults, answered, onFirstRelease }: FaultyCall, hour: number): bigint {
  const at = (part: keyof typeof PLACE, value: number | boolean): bigint => BigInt(value) << BigInt(PLACE[part]);
  return at("faults", faults) | at("ms", time - hour) | at("answered", answered) | at("onFirstRelease", onFirstRelease);
}

const UNPACKED = sql.raw(`call >> ${PLACE.faults} as faults,
  hour + ((call & ${2 ** PLACE.faults - 1}) >> ${PLACE.ms}) * interval '1 ms' as time,
  (call & ${2 ** PLACE.answered}) <> 0 as answered, (call & ${2 ** PLACE.onFirstRelease}) <> 0 as on_first_release`);

/** The columns of `faulty_calls` that describe a group. */
export function groupColumns({ hour, arrivedAt, sourceId, account, calls }: FaultGroup): object {
  return {
    hour: toIso(hour),
    arrived_at: arrivedAt && toIso(arrivedAt),
    source_id: sourceId,
    account,
    faults: `${calls.reduce((all, { faults }) => all | BigInt(faults), 0n)}`,
    calls: `{${calls.map((call) => pack(call, hour))}}`,
  };
}

/** The `from` and `where` of the faulty calls in a scope that count towards any of these metrics, with their labels. */
export function faultyCalls(metrics: readonly Metric[], { from, to, filters }: QueryScope): SQL {
  const counters = metrics.flatMap(countersOf);
  const hasFault = sql`(faults & ${faultBits((fault) => counters.includes(fault))}::bigint) <> 0`;
  const shared = sql`conversation_id, number, arrived_at, account, ${SOURCE_LABELS}`;
  return sql`(select ${shared}, ${UNPACKED} from (
      select ${shared}, hour, unnest(calls) as call from faulty_calls join sources on sources.id = source_id
      where hour >= ${toIso(floorTo(from, HOUR_MS))} and hour < ${toIso(to)} and ${hasFault} and ${hasLabels(filters)}
    ) as listed) as faulty
    where ${inRange({ from, to })} and ${hasFault}`;
}
