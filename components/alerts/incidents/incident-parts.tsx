"use client";

import type { ReactNode } from "react";
import type { Incident } from "@/domain/alerts/incident";
import { incidentFacts } from "@/domain/alerts/incident-text";
import { CLOSINGS, countOf } from "@/domain/alerts/text";
import { causeLink, incidentConversationsLink, releasesLink } from "@/domain/page-links";
import { request } from "../../api/request";
import { useChange } from "../../api/use-api";
import { Badge, type Tone } from "../../ui/badge";
import { Button, ButtonLink } from "../../ui/button";
import { CodeText } from "../../ui/code";
import { Dialog, DialogButton } from "../../ui/dialog";
import { formatMoment, formatTime } from "../../ui/format";
import { Facts } from "../../ui/stats";
import { SeverityBadge } from "../badges";
import { SilenceForm } from "../silence-form";

function statusOf({ state, recovering, reason, severity, alerts }: Incident): {
  name: string;
  tone: Tone;
  why?: string;
} {
  if (state === "resolved") {
    return reason ? { name: "Closed", tone: "neutral", why: CLOSINGS[reason] } : { name: "Resolved", tone: "good" };
  }
  if (recovering) {
    return {
      name: "Recovering",
      tone: "good",
      why: "The newest calls look normal. It resolves once enough of them do.",
    };
  }
  if (alerts.some((alert) => alert.state === "firing")) {
    return { name: "Firing", tone: severity === "page" ? "danger" : "warning" };
  }
  return { name: "No data", tone: "warning", why: "Its calls have stopped, which is not a recovery." };
}

export function IncidentStatus({ incident }: { incident: Incident }): ReactNode {
  const { state, severity, alerts, opened_at, resolved_at, acknowledged_by } = incident;
  const { name, tone, why } = statusOf(incident);
  return (
    <span className="flex flex-wrap items-center gap-x-2 gap-y-1">
      <Badge tone={tone}>{name}</Badge>
      <SeverityBadge severity={severity} />
      {state === "open" && alerts.every(({ silenced }) => silenced) && <Badge>Silenced</Badge>}
      <span className="wrap-anywhere text-muted">
        {countOf(alerts.length, "alert")}, from {formatTime(opened_at)}
        {resolved_at && ` to ${formatTime(resolved_at)}`}.{acknowledged_by && ` Acknowledged by ${acknowledged_by}.`}
        {why && ` ${why}`}
      </span>
    </span>
  );
}

/** The same first lines as the incident's messages have. */
export function IncidentFacts({ incident }: { incident: Incident }): ReactNode {
  const facts = incidentFacts(incident, formatMoment).map(
    ([question, answer]) =>
      [
        question,
        ["What to do now", "What broke", "Fix"].includes(question) ? <CodeText key={question} text={answer} /> : answer,
      ] as const,
  );
  return (
    <div className="max-sm:[&_dd]:mb-1 max-sm:[&_dl]:grid-cols-1 max-sm:[&_dl]:gap-y-0.5">
      <Facts facts={facts} />
    </div>
  );
}

function AcknowledgeButton({ id }: { id: string }): ReactNode {
  const change = useChange(() => request("POST /api/v1/incidents/{id}/acknowledge", { params: { id } }));
  return (
    <>
      <Button
        size="small"
        title="Stops follow-up messages. Its end is still sent, and so is a page that returns."
        disabled={change.isPending}
        onClick={() => change.mutate()}
      >
        Acknowledge
      </Button>
      <Dialog open={change.isError} onClose={change.reset} title="The incident was not acknowledged">
        {change.error?.message}
      </Dialog>
    </>
  );
}

export function IncidentActions({ incident, canRespond }: { incident: Incident; canRespond: boolean }): ReactNode {
  const { id, state, environment, service, release, cause, impact, acknowledged_at } = incident;
  const responds = canRespond && state === "open";
  return (
    <div className="flex flex-wrap gap-2">
      {cause && (
        <ButtonLink variant="primary" size="small" href={causeLink(cause)}>
          See the edit and its fix
        </ButtonLink>
      )}
      {impact && impact.conversations > 0 && (
        <ButtonLink size="small" href={incidentConversationsLink(incident)}>
          See the {countOf(impact.conversations, "conversation")}
        </ButtonLink>
      )}
      {service !== null && release !== null && (
        <ButtonLink size="small" href={releasesLink({ environment, service })}>
          Compare releases
        </ButtonLink>
      )}
      {responds && !acknowledged_at && <AcknowledgeButton id={id} />}
      {responds && service !== null && (
        <DialogButton label="Silence the service" title="New silence">
          <SilenceForm group={{ environment, service }} />
        </DialogButton>
      )}
    </div>
  );
}
