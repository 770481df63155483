import { seriesSource } from "@/db/alerts/series-source";
import type { Executor } from "@/db/client";
import { countAffected } from "@/db/incidents/affected";
import { type CloseReason, groupKey, type StoredAlert } from "@/domain/alerts/alert";
import { countsFindings, faultMetricOf, filtersOf } from "@/domain/alerts/fault";
import type { LabelFilters, Rule } from "@/domain/alerts/rule";
import { watchLive } from "./detect/live";
import { advance, closing, type Step } from "./state-machine";

/** The faults in the window on which an alert last breached its rule. */
export async function countFaults(
  db: Executor,
  rule: Rule,
  { group, reading, cause }: StoredAlert,
  without: readonly LabelFilters[],
): Promise<number> {
  const metric = faultMetricOf(rule);
  const fault = metric ? { metrics: [metric] } : countsFindings(rule) && { cause: group.cause ? cause : null };
  if (!fault) return 0;
  const scope = { from: Date.parse(reading.from), to: Date.parse(reading.to), filters: filtersOf(rule, group) };
  return (await countAffected(db, fault, scope, [], without)).reduce((total, { calls }) => total + calls, 0);
}

interface Removal {
  reason: CloseReason;
  /** The open alerts that have lost calls, each with the share of its faults that went. */
  shares: ReadonlyMap<StoredAlert, number>;
  /** The calls that the rule now leaves out. */
  without: readonly LabelFilters[];
  /** When the calls may count again. */
  until: number;
}

/**
 * Closes the alerts that a silence or an erasure leaves without grounds: those that would look recovered, and those
 * that lost most of their faults and no longer breach their rule. Left alone, they would report a recovery that never
 * happened.
 */
export async function closeGroundless(tx: Executor, rule: Rule, removal: Removal, now: number): Promise<Step[]> {
  const { reason, shares, without, until } = removal;
  if (shares.size === 0) return [];
  const alerts = new Map([...shares.keys()].map((alert) => [groupKey(alert.group), alert]));
  const groups = [...shares.keys()].map(({ group }) => group);
  const steps = [];
  for (const watch of await watchLive(rule, seriesSource(tx, { without, now }), now, groups)) {
    const alert = alerts.get(groupKey(watch.group));
    if (!alert) continue;
    const next = await advance(rule, watch, alert, now);
    const breaches = next?.state === "firing" && next.reading !== alert.reading;
    const looksRecovered = next?.state === "resolved" || (next?.clearSince !== undefined && !alert.clearSince);
    if (looksRecovered || (!breaches && (shares.get(alert) ?? 0) > 0.5)) steps.push(closing(alert, reason, until));
  }
  return steps;
}
