"use client";

import type { ReactNode } from "react";
import { OPEN_STATES } from "@/domain/alerts/alert";
import type { LabelFilters } from "@/domain/alerts/rule";
import { isSilenced, losesCalls } from "@/domain/alerts/silence";
import { DIMENSIONS, type Dimension } from "@/domain/metrics/dimensions";
import { useApi } from "../api/use-api";
import { DIMENSION_NAMES } from "../filters/dimension-names";
import { RECENT_DAYS, useRecentCalls } from "../metrics/use-recent-calls";
import { plural } from "../ui/format";
import { Notice } from "../ui/notice";

/** Names the label under which a value is known, for one that was typed under another. */
function KnownAs({ label, filters }: { label: Dimension; filters: LabelFilters }): ReactNode {
  const values = DIMENSIONS.flatMap((other) => (other === label ? [] : (filters[other] ?? [])));
  const [found] = useRecentCalls({ [label]: values }, label, values.length > 0) ?? [];
  const value = found?.[label];
  return value !== undefined && values.includes(value) && ` "${value}" is known under ${DIMENSION_NAMES[label]}.`;
}

/** Says what a silence would cover. */
export function SilencePreview({ ruleId, filters }: { ruleId: string; filters: LabelFilters }): ReactNode {
  const hasLabels = Object.keys(filters).length > 0;
  const totals = useRecentCalls(filters, undefined, hasLabels);
  const alerts = useApi("/api/v1/alerts").data?.alerts;
  if (!ruleId && !hasLabels) return <Notice>Choose a rule or a label to silence.</Notice>;
  if (!alerts || (hasLabels && !totals)) return <Notice>Looking for what this matches…</Notice>;

  const silence = { rule_id: ruleId || null, filters };
  const running = alerts.filter(({ state }) => OPEN_STATES.includes(state));
  const open = running.filter(({ rule, group }) => isSilenced([silence], rule, group));
  const wider = running.filter((alert) => !open.includes(alert) && losesCalls(silence, alert.rule, alert.group));
  const attempts = (totals?.[0]?.calls ?? 0) + (totals?.[0]?.failed_calls ?? 0);
  if (hasLabels && attempts === 0 && open.length === 0) {
    return (
      <Notice tone="warning">
        This matches nothing: no open alert, and no call of the last {RECENT_DAYS} days.
        {DIMENSIONS.map((label) => (
          <KnownAs key={label} label={label} filters={filters} />
        ))}
      </Notice>
    );
  }
  return (
    <Notice>
      This matches {plural(open.length, "open alert")}
      {hasLabels
        ? `, and ${plural(attempts, "call")} of the last ${RECENT_DAYS} days.`
        : ", and any other of this rule."}
      {wider.length > 0 &&
        ` It may also take calls out of ${plural(wider.length, "wider alert")}, which can then close.`}
    </Notice>
  );
}
