import { randomBytes } from "node:crypto";
import { Webhook } from "standardwebhooks";
import { describeOutcome } from "@/domain/alerts/text";
import { type Envelope, messageOf } from "../outbox/message";
import type { AddressGuard } from "./address-guard";
import { postJson } from "./post-json";

export function newSigningSecret(): string {
  return `whsec_${randomBytes(32).toString("base64")}`;
}

function webhookBody(envelope: Envelope): object {
  const { content } = envelope;
  const { title, lines, url } = messageOf(envelope);
  if (content.about === "disk") {
    const data = { summary: [title, ...lines].join(" "), url };
    return { type: content.state.replace("_", "."), timestamp: new Date(), data };
  }
  if (content.about === "test") return { type: "channel.test", timestamp: new Date(), data: { url } };
  if (content.about !== "alert") {
    return { type: "alert.resolved", timestamp: new Date(), data: { url, reason: "erased" } };
  }
  const { event } = content;
  const { rule, group, severity, reason, reading, cause, incident_id, release } = event;
  return {
    type: event.state === "firing" ? "alert.firing" : "alert.resolved",
    timestamp: event.time,
    data: { rule, group, url, severity, summary: describeOutcome(event), reading, cause, reason, incident_id, release },
  };
}

export function sendWebhook(url: string, secret: string, envelope: Envelope, guard: AddressGuard): Promise<void> {
  const body = JSON.stringify(webhookBody(envelope));
  const sentAt = new Date();
  return postJson(guard, url, body, {
    "webhook-id": envelope.id,
    "webhook-timestamp": String(Math.floor(sentAt.getTime() / 1000)),
    "webhook-signature": new Webhook(secret).sign(envelope.id, sentAt, body),
  });
}
