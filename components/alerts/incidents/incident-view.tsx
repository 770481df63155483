"use client";

import type { ReactNode } from "react";
import type { Incident, IncidentDetail } from "@/domain/alerts/incident";
import { incidentPath, incidentTitle } from "@/domain/alerts/incident-text";
import { MINUTE_MS, toIso } from "@/domain/time";
import { useApi } from "../../api/use-api";
import { Waste } from "../../cause-parts/waste";
import { usePageScope } from "../../filters/page-scope";
import { Card } from "../../ui/card";
import { Link } from "../../ui/link";
import { Notice } from "../../ui/notice";
import { BackLink, PageHeader } from "../../ui/page-header";
import { QueryView } from "../../ui/states";
import { AlertingProblems } from "../alerting-problems";
import { AlertsTable } from "../alerts-table";
import { IncidentActions, IncidentFacts, IncidentStatus } from "./incident-parts";
import { IncidentTimeline } from "./incident-timeline";

function Cost({ incident: { cause, impact, began_at, resolved_at } }: { incident: Incident }): ReactNode {
  const { now } = usePageScope();
  if (!cause) return null;
  const params = {
    from: impact?.first_affected_at ?? began_at,
    // The page's clock moves once a minute.
    to: resolved_at ?? toIso(now + MINUTE_MS),
    environment: [cause.environment],
    service: [cause.service],
    cause: cause.cause,
    path: cause.path ?? undefined,
  };
  return (
    <Card title="What the edit cost">
      <Waste params={params} />
    </Card>
  );
}

interface Reader {
  canRespond: boolean;
  /** A limited reader knows only some of the channels, and cannot tell whom an alert reaches. */
  isLimited: boolean;
}

function Details({ incident, canRespond, isLimited }: Reader & { incident: IncidentDetail }): ReactNode {
  if (incident.merged_into) {
    return (
      <>
        <PageHeader title="Merged incident" />
        <Notice>
          The diagnosis showed that its alerts belong to{" "}
          <Link className="link" href={incidentPath(incident.merged_into)}>
            another incident
          </Link>
          .
        </Notice>
      </>
    );
  }
  return (
    <>
      <PageHeader title={incidentTitle(incident)} description={<IncidentStatus incident={incident} />} />
      <Card>
        <div className="flex flex-col gap-3">
          <IncidentFacts incident={incident} />
          <IncidentActions incident={incident} canRespond={canRespond} />
        </div>
      </Card>
      {incident.state === "open" && !isLimited && <AlertingProblems />}
      <Cost incident={incident} />
      <Card
        flush
        title="Alerts"
        description="Each alert counts only its own minutes and labels, while the total above is for the whole incident. An alert's name opens the calls that it counted."
      >
        <AlertsTable alerts={incident.alerts} canRespond={canRespond} />
      </Card>
      <Card flush title="Timeline">
        <IncidentTimeline entries={incident.timeline} />
      </Card>
    </>
  );
}

export function IncidentView({ id, ...reader }: Reader & { id: string }): ReactNode {
  return (
    <>
      <BackLink href="/alerts">Alerts</BackLink>
      <QueryView query={useApi("/api/v1/incidents/{id}", { id })} height={420}>
        {(incident) => <Details incident={incident} {...reader} />}
      </QueryView>
    </>
  );
}
