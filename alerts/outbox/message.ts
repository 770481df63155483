import { type AlertEvent, OPEN_STATES } from "@/domain/alerts/alert";
import type { Incident } from "@/domain/alerts/incident";
import { incidentFacts, incidentPath, incidentTitle } from "@/domain/alerts/incident-text";
import { alertPath, alertStatus, CLOSINGS, countOf, describeOutcome, describeScope } from "@/domain/alerts/text";
import type { NoticeKind, Word } from "@/domain/alerts/word";
import { DISK_TEXTS, type DiskState } from "@/domain/health/disk";
import { causeLink } from "@/domain/page-links";

/** What a person reads, before a channel escapes and trims it. No field holds a line break. */
export interface Message {
  title: string;
  /** What comes first, a paragraph each. */
  lines: string[];
  alerts: { heading: string; detail: string }[];
  /** Says how many alerts are not listed. */
  more?: string;
  url: string;
  /** The page of the leading cause, with its edit and its fix. */
  causeUrl?: string;
}

export type Content =
  | { about: "test" }
  | { about: "disk"; state: DiskState }
  | { about: "alert"; event: AlertEvent }
  /** The incident holds only the alerts that the channel may hear of. */
  | { about: "incident"; kind: NoticeKind; incident: Incident }
  /** An incident whose calls were erased. Nothing of it may be repeated. */
  | { about: "erasure" }
  /** An incident that the channel was told of, and that is no longer inside its limit. */
  | { about: "elsewhere" };

export interface Envelope {
  /** The same at every attempt. */
  id: string;
  content: Content;
  /** Left out of a test. */
  word?: Word;
  /** The recipients who took the mail at an earlier attempt. */
  reached?: readonly string[];
  publicUrl: string;
}

type Listed = Pick<AlertEvent, "rule" | "group" | "state" | "reason" | "reading"> & { recovering?: boolean };

const LISTED_ALERTS = 5;

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]+/gu, " ");
}

/** Cuts to `limit` UTF-16 units, never inside a character. */
export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

function headingOf(alert: Listed): string {
  return oneLine(`${alertStatus(alert)}: ${alert.rule.name} (${describeScope(alert.rule, alert.group)})`);
}

function listed(alerts: readonly Listed[]): Pick<Message, "alerts" | "more"> {
  const unlisted = alerts.length - LISTED_ALERTS;
  return {
    alerts: alerts
      .slice(0, LISTED_ALERTS)
      .map((alert) => ({ heading: headingOf(alert), detail: describeOutcome(alert) })),
    more: unlisted > 0 ? `And ${countOf(unlisted, "more alert")}.` : undefined,
  };
}

function endMessage(incident: Incident, url: string): Message {
  const ended = incident.alerts.filter(({ state }) => !OPEN_STATES.includes(state));
  const lingering = incident.alerts.length - ended.length;
  const status = incident.reason ? "Closed" : "Resolved";
  const affected = incidentFacts(incident).filter(([question]) => question === "Affected");
  const lines = [
    ...(incident.reason ? [CLOSINGS[incident.reason]] : []),
    ...affected.map((fact) => fact.join(": ")),
    ...(lingering > 0
      ? [`Still open: ${countOf(lingering, "ticket")}. A ticket that finds new faults starts a new incident.`]
      : []),
  ];
  return { title: oneLine(`${status}: ${incidentTitle(incident)}`), lines, ...listed(ended), url };
}

const OPENINGS: Partial<Record<NoticeKind, string>> = { escalated: "Now paging", updated: "Update" };

function incidentMessage(kind: NoticeKind, incident: Incident, publicUrl: string): Message {
  const url = publicUrl + incidentPath(incident.merged_into ?? incident.id);
  if (kind === "resolved") return endMessage(incident, url);
  if (kind === "merged") {
    const lines = ["Its diagnosis showed it to be part of another incident, which is still open."];
    return { title: oneLine(`Merged: ${incidentTitle(incident)}`), lines, alerts: [], url };
  }
  return {
    title: oneLine(`${OPENINGS[kind] ?? "Firing"}: ${incidentTitle(incident)}`),
    lines: incidentFacts(incident).map((fact) => oneLine(fact.join(": "))),
    ...listed(incident.alerts),
    url,
    causeUrl: incident.cause ? publicUrl + causeLink(incident.cause) : undefined,
  };
}

export function messageOf({ content, publicUrl }: Envelope): Message {
  const plain = (title: string, line: string, path: string): Message => {
    return { title, lines: [line], alerts: [], url: publicUrl + path };
  };
  switch (content.about) {
    case "incident":
      return incidentMessage(content.kind, content.incident, publicUrl);
    case "alert":
      return plain(headingOf(content.event), describeOutcome(content.event), alertPath(content.event));
    case "disk":
      return plain(`Bindwatch: ${DISK_TEXTS[content.state].message}`, DISK_TEXTS[content.state].remedy, "/health");
    case "erasure":
      return plain("Closed: an incident of an erased account or user", CLOSINGS.erased, "/alerts");
    case "elsewhere":
      return plain("Closed here: an incident outside this channel's limit", "It may still be open.", "/alerts");
    case "test":
      return plain("Test message from Bindwatch", "This channel works. Nothing is wrong.", "/alerts/channels");
  }
}
