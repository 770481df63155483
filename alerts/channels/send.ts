import type { Channel } from "@/domain/alerts/channel";
import type { Envelope } from "../outbox/message";
import { clip, oneLine } from "../outbox/message";
import type { AddressGuard } from "./address-guard";
import { kindOf } from "./kinds";
import { type Advice, ReceiverError } from "./post-json";

export interface Failure extends Advice {
  error: string;
}

const MAX_ERROR = 500;

/** OpenSSL's and Node's wordings of what goes wrong with TLS, and what each means to whoever set the channel up. */
const TLS_PROBLEMS: [RegExp, string][] = [
  [
    /wrong version number|packet length too long|unknown protocol/i,
    "The receiver does not speak TLS on this port. For mail, port 587 usually takes STARTTLS and 465 takes TLS. For a URL, check the port and https",
  ],
  [
    /certificate has expired|certificate is not yet valid/i,
    "The receiver's certificate has expired, or is not yet valid",
  ],
  [/does not match certificate/i, "The receiver's certificate is for another host name"],
  [
    /self.signed certificate|unable to (verify|get).*certificate/i,
    "The receiver's certificate is not trusted. For a private certificate authority, set NODE_EXTRA_CA_CERTS",
  ],
  [/SSL routines/, "The TLS handshake failed. Check the port, and that the receiver takes TLS 1.2 or later"],
  [/upgrading connection with STARTTLS/, "The mail server does not offer STARTTLS. Check the port and the encryption"],
  [/Greeting never received/, "The mail server sent no greeting. If its port is 465, choose the encryption TLS"],
];

function explain(error: unknown): string {
  // A host with several addresses fails with one error for each, and no message of its own.
  if (error instanceof AggregateError) return error.errors.map(explain).join("; ");
  if (!(error instanceof Error)) return String(error);
  // A mail server's refusal of a login can repeat what was sent to it.
  if ("code" in error && error.code === "EAUTH") return "The mail server refused the username or password";
  if (error.name === "AbortError") return "The receiver did not answer in time";
  return TLS_PROBLEMS.find(([wording]) => wording.test(error.message))?.[1] ?? error.message;
}

/** Makes one attempt, and says why if it failed. The reason holds no secret. */
export async function send(channel: Channel, envelope: Envelope, guard: AddressGuard): Promise<Failure | undefined> {
  const kind = kindOf(channel.settings);
  try {
    await kind.send(channel, envelope, guard);
    return undefined;
  } catch (error) {
    const advice = error instanceof ReceiverError ? error.advice : {};
    const refusal = advice.status === undefined ? undefined : kind.refusal?.(advice.status);
    if (refusal) return { error: refusal, final: true };
    return { ...advice, error: clip(oneLine(explain(error)), MAX_ERROR) };
  }
}
