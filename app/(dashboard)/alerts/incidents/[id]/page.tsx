import type { Metadata } from "next";
import type { ReactNode } from "react";
import { currentLimit, requireRole } from "@/app/access";
import { IncidentView } from "@/components/alerts/incidents/incident-view";
import { hasRole } from "@/domain/access/roles";

export const metadata: Metadata = { title: "Incident" };

export default async function IncidentPage({ params }: { params: Promise<{ id: string }> }): Promise<ReactNode> {
  const { role } = await requireRole("viewer");
  return (
    <IncidentView id={(await params).id} canRespond={hasRole(role, "responder")} isLimited={!!(await currentLimit())} />
  );
}
