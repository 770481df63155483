import { listRules } from "@/db/alerts/rules";
import { listSilences } from "@/db/alerts/silences";
import { loadAllStates } from "@/db/alerts/states";
import type { Executor } from "@/db/client";
import { type Alert, type AlertState, severityOf } from "@/domain/alerts/alert";
import { isSilenced } from "@/domain/alerts/silence";
import { toIso } from "@/domain/time";

const URGENCY: readonly AlertState[] = ["firing", "no_data", "pending", "resolved"];

/** Every group that is not `ok`, the most urgent first. */
export async function listAlerts(db: Executor, now = Date.now()): Promise<Alert[]> {
  const rules = new Map((await listRules(db)).map(({ evaluated_at: _at, error: _error, ...rule }) => [rule.id, rule]));
  const silences = await listSilences(db, now);
  const alerts = (await loadAllStates(db)).flatMap(({ ruleId, alert }) => {
    const { group, state, since, reading, cause, release = null, incident: incident_id = null } = alert;
    const rule = rules.get(ruleId);
    if (!rule || state === "ok") return [];
    const [severity, silenced] = [severityOf(rule, group), isSilenced(silences, rule, group)];
    const status = { state, since: toIso(since), recovering: alert.calmFrom !== undefined, silenced };
    return { rule, group, severity, ...status, reading, cause, release, incident_id };
  });
  return alerts.sort(
    (a, b) =>
      URGENCY.indexOf(a.state) - URGENCY.indexOf(b.state) ||
      a.severity.localeCompare(b.severity) ||
      b.since.localeCompare(a.since),
  );
}
