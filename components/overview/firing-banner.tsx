"use client";

import { useQueryState } from "nuqs";
import type { ReactNode } from "react";
import { filtersOf } from "@/domain/alerts/fault";
import { type Incident, mostUrgentFirst } from "@/domain/alerts/incident";
import { incidentFacts } from "@/domain/alerts/incident-text";
import { DIMENSIONS, type Filters } from "@/domain/metrics/dimensions";
import { causeLink } from "@/domain/page-links";
import { useApi } from "../api/use-api";
import { IncidentLink } from "../cause-parts/incident-link";
import { usePageScope } from "../filters/page-scope";
import { ButtonLink } from "../ui/button";
import { CodeText } from "../ui/code";
import { formatAgo, formatMoment, plural } from "../ui/format";
import { Notice } from "../ui/notice";

function concerns({ alerts, service }: Incident, filters: Filters): boolean {
  return alerts.some(({ rule, group }) => {
    const own = { ...(service !== null && { service: [service] }), ...filtersOf(rule, group) };
    return DIMENSIONS.every(
      (label) => !filters[label] || (own[label]?.some((value) => filters[label]?.includes(value)) ?? true),
    );
  });
}

/** The incident whose alert led here, or else the most urgent open one within the page's range and filters. */
export function FiringBanner(): ReactNode {
  const { filters, range, now, ready } = usePageScope();
  const [linkedId] = useQueryState("incident");
  const linked = useApi("/api/v1/incidents/{id}", { id: linkedId ?? "" }, { enabled: linkedId !== null });
  const open = (useApi("/api/v1/incidents", { state: "open" }).data?.rows ?? []).filter(
    (incident) => concerns(incident, filters) && Date.parse(incident.began_at) < range.to,
  );
  if (!ready || (linkedId !== null && linked.data?.id !== linkedId && !linked.error)) return null;
  const wanted = linked.data?.id === linkedId && concerns(linked.data, filters) ? linked.data : undefined;
  const shown = wanted ?? mostUrgentFirst(open)[0];
  if (!shown) return null;

  const { id, recovering, severity, cause, opened_at, resolved_at, acknowledged_by } = shown;
  const others = open.filter((incident) => incident.id !== id).length;
  const facts = incidentFacts({ ...shown, now: null }, formatMoment).filter(([question]) => question !== "Fix");
  return (
    <Notice tone={resolved_at || recovering ? "neutral" : severity === "page" ? "danger" : "warning"}>
      <div className="flex flex-col gap-x-4 gap-y-2 lg:flex-row lg:items-center">
        <div className="min-w-0 flex-1">
          <p>
            <IncidentLink incident={shown} className="link font-semibold" />.{" "}
            {resolved_at ? `Ended ${formatAgo(resolved_at, now)}.` : `Opened ${formatAgo(opened_at, now)}.`}
            {recovering && " It is recovering: the newest calls look normal."}
            {acknowledged_by && ` Acknowledged by ${acknowledged_by}.`}
          </p>
          {shown.now && (
            <p className="font-medium">
              <CodeText text={shown.now} />
            </p>
          )}
          <p>
            {facts.map(([question, answer]) => (
              <span key={question}>{question === "What broke" ? <CodeText text={answer} /> : answer} </span>
            ))}
          </p>
        </div>
        <div className="flex flex-wrap gap-2">
          {cause && (
            <ButtonLink size="small" href={causeLink(cause)}>
              See the edit and its fix
            </ButtonLink>
          )}
          <ButtonLink size="small" href="/alerts">
            {others > 0 ? plural(others, "more open incident") : "All incidents"}
          </ButtonLink>
        </div>
      </div>
    </Notice>
  );
}
