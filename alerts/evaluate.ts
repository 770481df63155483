import { claimRule, listRules, updateRule } from "@/db/alerts/rules";
import { type SharedReads, seriesSource } from "@/db/alerts/series-source";
import { listSilences } from "@/db/alerts/silences";
import { loadStates } from "@/db/alerts/states";
import type { Executor } from "@/db/client";
import { databaseCause, isDatabaseOutage } from "@/db/errors";
import { withIncidentsLocked } from "@/db/incidents/incidents";
import { groupKey } from "@/domain/alerts/alert";
import type { Rule } from "@/domain/alerts/rule";
import { ArrivalLog } from "./detect/arrival-log";
import { watchLive } from "./detect/live";
import { silencedCalls } from "./detect/silenced-calls";
import { explainSteps, stepOf } from "./explain-steps";
import { updateIncidents } from "./incidents/update";
import { tellChannels } from "./outbox/tell";
import { recordSteps } from "./record-steps";
import { advance, type Step } from "./state-machine";

export const EVALUATE_EVERY_MS = 10_000;
/** A little under the interval, so that a rule is not skipped when the timer fires slightly early. */
const MIN_GAP_MS = 0.9 * EVALUATE_EVERY_MS;

async function evaluateRule(
  tx: Executor,
  rule: Rule,
  now: number,
  cache: SharedReads,
  arrivals: ArrivalLog,
): Promise<void> {
  const stored = await loadStates(tx, rule.id);
  const byGroup = new Map(stored.map((alert) => [groupKey(alert.group), alert]));
  const tracked = stored.map(({ group }) => group);
  const without = silencedCalls(await listSilences(tx, now), rule);
  const steps: Step[] = [];
  const source = arrivals.over(seriesSource(tx, { cache, without, now }), without);
  for (const watch of await watchLive(rule, source, now, tracked)) {
    const before = byGroup.get(groupKey(watch.group));
    const next = await advance(rule, watch, before, now);
    if (before || next) steps.push(stepOf(watch.group, before, next, now));
  }
  for (const round of await explainSteps(tx, rule, steps, without, now)) await recordSteps(tx, rule, round, now);
  await updateRule(tx, rule.id, { evaluatedAt: new Date(now), error: null });
}

/** Evaluates each rule that is due, pages first, in a transaction of its own. One that fails does not stop the rest. */
export async function evaluateRules(
  db: Executor,
  now: number,
  stopping?: AbortSignal,
  arrivals = new ArrivalLog(),
): Promise<void> {
  const rules = (await listRules(db)).sort((a, b) => a.severity.localeCompare(b.severity));
  const cache: SharedReads = new Map();
  const failures = [];
  for (const { id, name, paused } of rules) {
    if (paused || stopping?.aborted) continue;
    try {
      await db.transaction(async (tx) => {
        const rule = await claimRule(tx, id, now - MIN_GAP_MS);
        if (rule) await evaluateRule(tx, rule, now, cache, arrivals);
      });
    } catch (error) {
      if (isDatabaseOutage(error)) throw databaseCause(error);
      const { message } = databaseCause(error);
      await updateRule(db, id, { error: message });
      failures.push(`"${name}": ${message}`);
    }
  }
  // Much changes without an alert changing its state: calls calm down, a silence runs out, a channel is added.
  await withIncidentsLocked(db, async (tx) => {
    await updateIncidents(tx, now);
    await tellChannels(tx, now);
  });
  if (failures.length > 0) throw new Error(`Alert rules could not be evaluated. ${failures.join(" ")}`);
}
