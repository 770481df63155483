import { createHash } from "node:crypto";
import { isEnd } from "@/domain/alerts/word";
import { clip, type Envelope, messageOf } from "../outbox/message";

const MAX_SUMMARY = 1024;
const SEVERITIES = { page: "critical", ticket: "warning", test: "info" } as const;

/** The one answer that PagerDuty says not to retry. */
export function pagerDutyRefusal(status: number): string | undefined {
  return status === 400 ? "PagerDuty refused the event (400). Check the routing key and the region." : undefined;
}

/** The Events API v2 requests for one delivery. A test triggers an incident, and resolves it at once. */
export function pagerDutyBodies(routingKey: string, envelope: Envelope): object[] {
  const { id, word, content } = envelope;
  const event = (action: string, of: string): object => ({
    routing_key: routingKey,
    dedup_key: createHash("sha256").update(of).digest("hex"),
    event_action: action,
  });
  function trigger(of: string, severity: keyof typeof SEVERITIES, timestamp?: string): object {
    const { title, lines, alerts, url, causeUrl } = messageOf(envelope);
    return {
      ...event("trigger", of),
      client: "Bindwatch",
      client_url: url,
      links: [
        { href: url, text: "Open in Bindwatch" },
        ...(causeUrl ? [{ href: causeUrl, text: "See the edit and its fix" }] : []),
      ],
      payload: {
        summary: clip(title, MAX_SUMMARY),
        source: "bindwatch",
        severity: SEVERITIES[severity],
        timestamp,
        custom_details: { notes: lines, alerts: alerts.map(({ heading, detail }) => `${heading}. ${detail}`) },
      },
    };
  }

  if (!word) return [trigger(id, "test"), event("resolve", id)];
  const [present = id, ...replaced] = word.keys.toReversed();
  const resolves = (isEnd(word) ? word.keys : replaced).map((key) => event("resolve", key));
  if (isEnd(word)) return resolves;
  if (word.kind === "acknowledged") return [event("acknowledge", present)];
  const since = content.about === "incident" ? content.incident.opened_at : undefined;
  return [trigger(present, word.severity, since), ...resolves];
}
