import type { ReactNode } from "react";
import type { Incident } from "@/domain/alerts/incident";
import { incidentPath, incidentTitle } from "@/domain/alerts/incident-text";
import { Link } from "../ui/link";

export function IncidentLink({ incident, className = "link" }: { incident: Incident; className?: string }): ReactNode {
  return (
    <Link className={className} href={incidentPath(incident.id)}>
      {incidentTitle(incident)}
    </Link>
  );
}
