import type { Reading } from "@/domain/alerts/alert";
import type { RuleOf } from "@/domain/alerts/rule";
import { MAX_DELAY_MS } from "@/domain/alerts/series";
import type { Dimension } from "@/domain/metrics/dimensions";
import { DAY_MS, MINUTE_MS } from "@/domain/time";
import {
  distinctGroups,
  type Evaluation,
  edgesFor,
  groupingOf,
  isoRange,
  NO_DATA,
  STEADY,
  type Watch,
} from "./detector";
import { Timelines } from "./timeline";

/** A cause with no break in this long is over, and starts no alert. */
const FRESH_MS = 15 * MINUTE_MS;
/** A cause that is still going on stays new for this long, because its first calls may have arrived in a backlog. */
const NEW_MS = FRESH_MS + MAX_DELAY_MS;
const QUIET_MS = DAY_MS;

export async function watchCauses(rule: RuleOf<"cause">, { source, times, tracked }: Evaluation): Promise<Watch[]> {
  const groupBy = [...new Set<Dimension>([...groupingOf(rule), "service"])];
  const { filters } = rule;
  const causes = new Timelines(
    await source.causes({ groupBy, filters, edges: edgesFor(times, [FRESH_MS, NEW_MS, QUIET_MS]) }),
  );
  const groups = distinctGroups(causes.groups, tracked);
  if (groups.length === 0) return [];
  const edges = edgesFor(times, [FRESH_MS]);
  const traffic = new Timelines(await source.traffic({ groupBy, filters, counters: ["outlined_calls"], edges }));

  return groups.map((group) => {
    const own = causes.of(group);
    const sender = traffic.of({ ...group, cause: undefined, path: undefined });
    return {
      group,
      quietUntil: (now) => own.next(now - FRESH_MS),
      judge(now, { open, memory }) {
        const recent = now - FRESH_MS;
        const returned = memory?.returned ?? own.sum("returned", now - NEW_MS, now);
        const read = (from: number): Reading => ({
          kind: "cause",
          ...isoRange(from, now),
          returned: returned > 0,
          breaks: own.sum("breaks", from, now),
        });
        // Any break keeps a pending or open alert going. A cause is new only once, so `for_minutes` needs this.
        const isNews = open || memory?.returned !== undefined || own.sumAll(["new", "returned"], now - NEW_MS, now) > 0;
        if (isNews && own.sum("breaks", recent, now) > 0) {
          return { kind: "breach", reading: read(recent), memory: { returned } };
        }
        if (!open) return STEADY;
        const isSending = sender.sum("outlined_calls", recent, now) > 0;
        if (own.sum("breaks", now - QUIET_MS, now) > 0)
          return isSending ? { kind: "steady", calmFrom: recent } : STEADY;
        if (!isSending) return NO_DATA;
        return { kind: "clear", reading: read(now - QUIET_MS), memory: {} };
      },
    };
  });
}
