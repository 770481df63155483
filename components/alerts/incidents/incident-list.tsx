"use client";

import type { ReactNode } from "react";
import { type Incident, mostUrgentFirst } from "@/domain/alerts/incident";
import { incidentTitle } from "@/domain/alerts/incident-text";
import { useApi } from "../../api/use-api";
import { IncidentLink } from "../../cause-parts/incident-link";
import { ButtonLink } from "../../ui/button";
import { Card } from "../../ui/card";
import { formatTime } from "../../ui/format";
import { Empty, QueryView } from "../../ui/states";
import { type Column, Table } from "../../ui/table";
import { AlertsTable } from "../alerts-table";
import { SeverityBadge } from "../badges";
import { IncidentActions, IncidentFacts, IncidentStatus } from "./incident-parts";

const LATEST_ENDED = 20;

/** Alerts that wait to fire, and those that outlast their incident. */
function OtherAlerts({ open, canRespond }: { open: readonly Incident[]; canRespond: boolean }): ReactNode {
  const alerts = (useApi("/api/v1/alerts").data?.alerts ?? []).filter(
    ({ state, incident_id }) => state !== "resolved" && !open.some(({ id }) => id === incident_id),
  );
  if (alerts.length === 0) return null;
  return (
    <Card
      flush
      title="Alerts outside an open incident"
      description="These have not fired yet, or their incident is over and they wait for enough calls to show a recovery."
    >
      <AlertsTable alerts={alerts} canRespond={canRespond} />
    </Card>
  );
}

export function OpenIncidents({ canRespond }: { canRespond: boolean }): ReactNode {
  return (
    <QueryView query={useApi("/api/v1/incidents", { state: "open" })}>
      {({ rows }) => (
        <>
          {rows.length === 0 && (
            <Card flush>
              <Empty title="No open incident" action={<ButtonLink href="/alerts/rules">See the rules</ButtonLink>}>
                One opens here as soon as a rule fires, in any environment.
              </Empty>
            </Card>
          )}
          {mostUrgentFirst(rows).map((incident) => (
            <Card
              key={incident.id}
              title={<IncidentLink incident={incident} />}
              description={<IncidentStatus incident={incident} />}
            >
              <div className="flex flex-col gap-3">
                <IncidentFacts incident={incident} />
                <IncidentActions incident={incident} canRespond={canRespond} />
              </div>
            </Card>
          ))}
          <OtherAlerts open={rows} canRespond={canRespond} />
        </>
      )}
    </QueryView>
  );
}

function timeColumn(id: "opened_at" | "resolved_at", header: string): Column<Incident> {
  return {
    id,
    header,
    className: "whitespace-nowrap",
    value: (row) => row[id],
    cell: (row) => formatTime(row[id] ?? 0),
  };
}

const ENDED_COLUMNS: Column<Incident>[] = [
  {
    id: "incident",
    header: "Incident",
    className: "wrap-anywhere min-w-64",
    value: incidentTitle,
    cell: (incident) => <IncidentLink incident={incident} />,
  },
  {
    id: "severity",
    header: "Severity",
    value: ({ severity }) => severity,
    cell: ({ severity }) => <SeverityBadge severity={severity} />,
  },
  timeColumn("opened_at", "Opened"),
  timeColumn("resolved_at", "Ended"),
];

export function EndedIncidents(): ReactNode {
  const rows = useApi("/api/v1/incidents", { state: "resolved", limit: LATEST_ENDED }).data?.rows ?? [];
  if (rows.length === 0) return null;
  return (
    <Card flush title="Latest incidents that are over">
      <Table
        id="ended"
        label="incidents that are over"
        rows={rows}
        columns={ENDED_COLUMNS}
        rowKey={({ id }) => id}
        pageSize={5}
        searchable={false}
      />
    </Card>
  );
}
