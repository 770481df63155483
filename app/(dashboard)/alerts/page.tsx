import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentLimit, requireRole } from "@/app/access";
import { AlertingProblems } from "@/components/alerts/alerting-problems";
import { AlertsHeader } from "@/components/alerts/alerts-header";
import { EndedIncidents, OpenIncidents } from "@/components/alerts/incidents/incident-list";
import { SilencesCard } from "@/components/alerts/silences-card";
import { hasRole } from "@/domain/access/roles";

export const metadata: Metadata = { title: "Alerts" };

export default async function AlertsPage(): Promise<ReactNode> {
  const canRespond = hasRole((await requireRole("viewer")).role, "responder");
  return (
    <>
      <AlertsHeader current="Now" />
      {!(await currentLimit()) && <AlertingProblems />}
      <OpenIncidents canRespond={canRespond} />
      <EndedIncidents />
      <SilencesCard canEdit={canRespond} />
    </>
  );
}
