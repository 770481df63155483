import type { AlertGroup } from "@/domain/alerts/alert";
import type { Counter } from "@/domain/metrics/counters";
import { MINUTE_MS } from "@/domain/time";
import type { Conversation } from "./traffic";

export interface Row {
  /** Equal labels are one object. */
  group: AlertGroup;
  time: number;
  /** How many calls it counts for. */
  weight: number;
  arrival?: number;
  fault?: Counter;
  conversation?: string;
}

export interface Choice {
  /** Whether calls have a `conversation` label. */
  linked?: boolean;
  keeps?: (conversation: Conversation, time: number) => boolean;
}

/** The calls with the same labels that reach the server in the same way. */
interface Stream {
  group: AlertGroup;
  /** By minute. */
  pools: Map<number, Row>;
}

function createStreams() {
  const streams = new Map<string, Stream>();
  return ({ group, arrival }: Conversation) => {
    const key = JSON.stringify(group) + (arrival ? "late" : "");
    if (!streams.has(key)) streams.set(key, { group, pools: new Map() });
    return streams.get(key) as Stream;
  };
}

/**
 * The fewest rows that give a rule's queries the same sums as every call would. A broken conversation's first call and
 * its affected ones are a row each. The other calls of a minute are one row that counts them all. Of a healthy
 * conversation, a rule reads nothing else but when it began, which is in `starts`.
 */
export function rowsOf(all: readonly Conversation[], { linked = true, keeps = () => true }: Choice) {
  const calls: Row[] = [];
  const starts: Pick<Row, "group" | "time">[] = [];
  const streamOf = createStreams();
  for (const [index, each] of all.entries()) {
    const { fault, times, brokenFrom, arrival } = each;
    let stream: Stream | undefined;
    for (let call = 0; call < times.length; call++) {
      const exact = times[call] as number;
      if (!keeps(each, exact)) continue;
      stream ??= streamOf(each);
      const { group, pools } = stream;
      const time = Math.floor(exact);
      const isStart = linked && call === 0;
      if (call >= brokenFrom || (isStart && brokenFrom < times.length)) {
        const own = { conversation: linked ? `c${index}` : undefined, fault: call >= brokenFrom ? fault : undefined };
        calls.push({ group, time, weight: 1, arrival: arrival?.(exact), ...own });
        continue;
      }
      if (isStart) starts.push({ group, time });
      const minute = Math.floor(time / MINUTE_MS);
      let pool = pools.get(minute);
      if (!pool) {
        pool = { group, time, weight: 0, arrival: undefined };
        pools.set(minute, pool);
        calls.push(pool);
      }
      pool.weight++;
      // A late stream is judged at its newest call.
      if (time < pool.time) continue;
      pool.time = time;
      pool.arrival = arrival?.(exact);
    }
  }
  return { calls: calls.sort((a, b) => a.time - b.time), starts };
}
