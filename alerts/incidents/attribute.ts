import { groupOf } from "@/db/alerts/buckets";
import { leadingCauses } from "@/db/alerts/causes";
import type { Executor } from "@/db/client";
import { type AffectedRow, countAffected } from "@/db/incidents/affected";
import { releaseOfCause } from "@/db/incidents/fault-evidence";
import { type AlertGroup, groupKey, type LeadingCause, type StoredAlert, windowOf } from "@/domain/alerts/alert";
import { countsFindings, faultMetricOf, filtersOf, followsFromEdits } from "@/domain/alerts/fault";
import type { LabelFilters, Rule } from "@/domain/alerts/rule";
import { CAUSE_DESCRIPTIONS, type Cause } from "@/domain/causes/causes";
import { grouped } from "@/domain/grouped";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import type { QueryScope } from "@/domain/metrics/query";
import { MINUTE_MS } from "@/domain/time";
import { groupingOf } from "../detect/detector";
import { fixText } from "./fix-text";
import { isDiagnosed } from "./grouping";

/** The diagnosis can lag, so an alert's cause is looked at again for this long after it fires. */
const REVISE_FOR_MS = 5 * MINUTE_MS;

type Attribution = Required<Pick<StoredAlert, "cause" | "service" | "release">>;

function described({ environment = "", service = "", path }: AlertGroup, cause: Cause): LeadingCause {
  const { sentence, fix } = CAUSE_DESCRIPTIONS[cause];
  return { environment, service, cause, path: path ?? null, summary: sentence, fix };
}

export function needsAttribution(rule: Rule, alert: StoredAlert, now: number): boolean {
  if (alert.service === undefined) return true;
  const mayChange = alert.cause === null || now - (alert.firedAt ?? 0) < REVISE_FOR_MS;
  return (
    alert.state === "firing" &&
    alert.calmFrom === undefined &&
    rule.kind !== "cause" &&
    followsFromEdits(rule) &&
    mayChange
  );
}

function attribution(rule: Rule, group: AlertGroup, cause: LeadingCause | null, rows: AffectedRow[]): Attribution {
  const filters = filtersOf(rule, group);
  const sole = (values?: string[]): string | undefined => (values?.length === 1 ? values[0] : undefined);
  const service = sole(filters.service) ?? cause?.service ?? rows[0]?.service ?? null;
  const release = sole(filters.release) ?? rows.find((row) => row.service === service)?.release ?? UNKNOWN_LABEL;
  return { cause, service, release: release === UNKNOWN_LABEL ? null : release };
}

/** Reads one window once, for all the groups that fired on it. */
async function readWindow(
  db: Executor,
  rule: Rule,
  scope: QueryScope,
  without: readonly LabelFilters[],
): Promise<(alert: StoredAlert) => Attribution> {
  const groupBy = groupingOf(rule);
  const keyOf = (row: AlertGroup): string => groupKey(groupOf(row, groupBy));
  const metric = faultMetricOf(rule);
  const fault = metric ? { metrics: [metric] } : countsFindings(rule) && { cause: null };
  const affected = grouped(fault ? await countAffected(db, fault, scope, groupBy, without) : [], keyOf);
  const leading = grouped(followsFromEdits(rule) ? await leadingCauses(db, scope, groupBy, without) : [], keyOf);
  return ({ group, cause, service: named, release = null }) => {
    // An alert over several services stays with the one that its incident and its messages have named.
    const faults = (affected.get(keyOf(group)) ?? []).filter(({ service }) => service === (named ?? service));
    if (named && faults.length === 0) return { cause, service: named, release };
    // An edit in one service does not explain the faulty calls of another.
    const row = leading
      .get(keyOf(group))
      ?.find(({ cause_service }) => faults.length === 0 || faults.some(({ service }) => service === cause_service));
    const found = row && described({ ...row, service: row.cause_service, path: row.place ?? undefined }, row.cause);
    return attribution(rule, group, found ?? cause, faults);
  };
}

/** Finds the leading cause, the service and the release behind each alert, from the window on which it fired. */
export async function attribute(
  db: Executor,
  rule: Rule,
  alerts: readonly StoredAlert[],
  without: readonly LabelFilters[],
): Promise<Attribution[]> {
  const windows = new Map<string, (alert: StoredAlert) => Attribution>();
  const releases = new Map<string, string | undefined>();
  /** Stale thinking stays in a history, so the release with the most affected calls need not be the one at fault. */
  async function withOwnRelease(found: Attribution, scope: QueryScope, { group }: StoredAlert): Promise<Attribution> {
    const { cause, service } = found;
    if (!isDiagnosed(cause) || cause.service !== service || filtersOf(rule, group).release) return found;
    const key = JSON.stringify([cause, scope]);
    if (!releases.has(key)) releases.set(key, await releaseOfCause(db, cause, scope, without));
    const release = releases.get(key) ?? found.release;
    return { ...found, release: release === UNKNOWN_LABEL ? null : release };
  }
  const fixes = new Map<string, string>();
  async function withOwnFix(found: Attribution, scope: QueryScope): Promise<Attribution> {
    const { cause } = found;
    if (!cause) return found;
    const key = JSON.stringify(cause);
    const fix = fixes.get(key) ?? (await fixText(db, cause, scope));
    fixes.set(key, fix);
    return { ...found, cause: { ...cause, fix } };
  }
  const found: Attribution[] = [];
  for (const alert of alerts) {
    const { group } = alert;
    const scope = { ...windowOf(alert), filters: rule.filters };
    if (group.cause) {
      const cause = described(group, group.cause);
      const rows = await countAffected(db, { cause }, { ...scope, filters: filtersOf(rule, group) }, [], without);
      found.push(await withOwnFix(await withOwnRelease(attribution(rule, group, cause, rows), scope, alert), scope));
      continue;
    }
    const key = `${scope.from} ${scope.to}`;
    const read = windows.get(key) ?? (await readWindow(db, rule, scope, without));
    windows.set(key, read);
    found.push(await withOwnFix(await withOwnRelease(read(alert), scope, alert), scope));
  }
  return found;
}
