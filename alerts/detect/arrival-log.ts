import { groupKey } from "@/domain/alerts/alert";
import type { Arrival, ArrivalQuery, SeriesSource } from "@/domain/alerts/series";
import { MINUTE_MS } from "@/domain/time";

/** A call is committed a little after it arrives, and replicas' clocks differ, so each read goes back over this much. */
const OVERLAP_MS = 2 * MINUTE_MS;
/** Rules and silences come and go, and so do their queries. */
const FORGET_MS = 30 * MINUTE_MS;

interface Followed {
  readUntil: number;
  arrivals: Map<string, Arrival>;
}

function joined(earlier: Arrival, later: Arrival): Arrival {
  return {
    ...later,
    newestCall: Math.max(earlier.newestCall, later.newestCall),
    firstArrival: Math.min(earlier.firstArrival, later.firstArrival),
    lastArrival: Math.max(earlier.lastArrival, later.lastArrival),
  };
}

/** Remembers late and early calls between evaluations, so that each one reads only those that have just arrived. */
export class ArrivalLog {
  private readonly followed = new Map<string, Followed>();

  /** The source, with this memory. `without` tells apart the sources that leave out different calls. */
  over(source: SeriesSource, without: unknown = []): SeriesSource {
    return { ...source, arrivals: (query) => this.read(source, query, without) };
  }

  private async read(source: SeriesSource, query: ArrivalQuery, without: unknown): Promise<Arrival[]> {
    const { from, to, ...labels } = query;
    for (const [key, { readUntil }] of this.followed) if (readUntil < to - FORGET_MS) this.followed.delete(key);
    const key = JSON.stringify([labels, without, to - from]);
    const { readUntil = from, arrivals = new Map<string, Arrival>() } = this.followed.get(key) ?? {};
    if (readUntil === to) return [...arrivals.values()];
    const fresh = await source.arrivals({ ...query, from: Math.max(from, Math.min(readUntil, to) - OVERLAP_MS) });
    for (const [id, { lastArrival }] of arrivals) if (lastArrival < from) arrivals.delete(id);
    for (const arrival of fresh) {
      const id = groupKey(arrival.group) + arrival.delayMs;
      arrivals.set(id, joined(arrivals.get(id) ?? arrival, arrival));
    }
    this.followed.set(key, { readUntil: to, arrivals });
    return [...arrivals.values()];
  }
}
