import { once } from "node:events";
import { connect } from "node:net";
import { createTransport } from "nodemailer";
import type { SettingsOf } from "@/domain/alerts/channel";
import { clip, type Envelope, type Message, messageOf } from "../outbox/message";
import type { AddressGuard } from "./address-guard";
import { ReceiverError, SEND_TIMEOUT_MS } from "./post-json";

const MAX_SUBJECT = 200;
/** SMTP takes several round trips. */
const SESSION_TIMEOUT_MS = 3 * SEND_TIMEOUT_MS;

function emailText({ lines, alerts, more, url, causeUrl }: Message): string {
  const links = [`Open in Bindwatch: ${url}`, ...(causeUrl ? [`See the edit and its fix: ${causeUrl}`] : [])];
  const listed = alerts.map(({ heading, detail }) => `${heading}\n${detail}`);
  return `${[...lines, ...links, ...listed, ...(more ? [more] : [])].join("\n\n")}\n`;
}

interface Refusal extends Error {
  recipient?: string;
  command?: string;
  responseCode?: number;
  rejectedErrors?: Refusal[];
}

/** In SMTP a 5xx is for good, and a 4xx asks for another try. */
function isPermanent({ responseCode = 0 }: Refusal): boolean {
  return responseCode >= 500;
}

function refusalsIn(error: Refusal): Refusal {
  if (error.rejectedErrors?.length) return error;
  const refusesMail = isPermanent(error) && ["MAIL FROM", "DATA"].includes(error.command ?? "");
  throw refusesMail ? new ReceiverError(error.message, { final: true }) : error;
}

function refusedRecipients(refusals: readonly Refusal[], tried: readonly string[], all: readonly string[]): Error {
  // Nodemailer writes a domain in lower case.
  const refused = new Set(refusals.map(({ recipient }) => recipient?.toLowerCase()));
  const names = refusals.map(({ recipient, responseCode }) => `${recipient} (${responseCode})`).join(", ");
  return new ReceiverError(
    `The mail server refused ${names}${refused.size < all.length ? ". The others got it" : ""}`,
    {
      final: refusals.every(isPermanent),
      reached: tried.filter((address) => !refused.has(address.toLowerCase())),
    },
  );
}

export async function sendEmail(settings: SettingsOf<"email">, envelope: Envelope, guard: AddressGuard): Promise<void> {
  const { host, port, security, username, password, from, to } = settings;
  const message = messageOf(envelope);
  const owed = to.filter((address) => !envelope.reached?.includes(address));
  if (owed.length === 0) return;
  // Opened here, because Nodemailer would look the name up itself and bypass the address guard.
  const connection = connect({ ...guard.connectionTo(host), port, signal: AbortSignal.timeout(SESSION_TIMEOUT_MS) });
  try {
    await once(connection, "connect");
    const transport = createTransport({
      connection,
      host,
      port,
      secure: security === "tls",
      requireTLS: security === "starttls",
      ignoreTLS: security === "none",
      auth: username === undefined ? undefined : { user: username, pass: password },
      greetingTimeout: SEND_TIMEOUT_MS,
    });
    const mail = {
      from: { name: "Bindwatch", address: from },
      to,
      envelope: { from, to: owed },
      messageId: `<${envelope.id}@${from.split("@")[1]}>`,
      headers: { "Auto-Submitted": "auto-generated" },
      subject: clip(message.title, MAX_SUBJECT),
      text: emailText(message),
    };
    // Nodemailer throws only when every recipient is refused.
    const { rejectedErrors = [] } = await transport.sendMail(mail).catch(refusalsIn);
    if (rejectedErrors.length > 0) throw refusedRecipients(rejectedErrors, owed, to);
  } finally {
    connection.destroy();
  }
}
