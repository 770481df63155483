import type { ReactNode } from "react";
import type { AlertState, CloseReason } from "@/domain/alerts/alert";
import type { Severity } from "@/domain/alerts/options";
import { Badge, type Tone } from "../ui/badge";

const STATES: Record<AlertState, { name: string; tone: Tone }> = {
  firing: { name: "Firing", tone: "danger" },
  no_data: { name: "No data", tone: "warning" },
  pending: { name: "Pending", tone: "warning" },
  resolved: { name: "Resolved", tone: "good" },
  ok: { name: "OK", tone: "neutral" },
};

export const SEVERITY_NAMES: Record<Severity, string> = { page: "Page", ticket: "Ticket" };

export function StateBadge({
  state,
  recovering,
  reason,
}: {
  state: AlertState;
  recovering?: boolean;
  reason?: CloseReason | null;
}): ReactNode {
  if (reason) return <Badge>Closed</Badge>;
  if (state === "firing" && recovering) return <Badge tone="good">Recovering</Badge>;
  return <Badge tone={STATES[state].tone}>{STATES[state].name}</Badge>;
}

export function SeverityBadge({ severity }: { severity: Severity }): ReactNode {
  return <Badge tone={severity === "page" ? "accent" : "neutral"}>{SEVERITY_NAMES[severity]}</Badge>;
}

const STATUS_TONES = { Active: "good", Paused: "neutral", Failing: "danger" } as const;

/** Of a rule or a channel. */
interface Status {
  paused: boolean;
  error: string | null;
}

export function statusOf({ paused, error }: Status): keyof typeof STATUS_TONES {
  return paused ? "Paused" : error ? "Failing" : "Active";
}

export function StatusBadge(status: Status): ReactNode {
  return (
    <>
      <Badge tone={STATUS_TONES[statusOf(status)]}>{statusOf(status)}</Badge>
      {status.error && <p className="wrap-anywhere mt-1 min-w-40 max-w-xs text-muted text-xs">{status.error}</p>}
    </>
  );
}
