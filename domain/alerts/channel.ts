import { z } from "zod";
import { labelListSchema } from "../access/limit";
import { PAGERDUTY_URL } from "../config/secret-fields";
import { type ChannelType, SEVERITIES, type Severity, SMTP_SECURITY, usualSeverities } from "./options";
import { boundedText, distinctList, nameSchema } from "./rule";
import type { NoticeKind } from "./word";

function common<Type extends ChannelType>(type: Type) {
  return {
    name: nameSchema,
    type: z.literal(type),
    severities: distinctList(z.enum(SEVERITIES))
      .refine((chosen) => chosen.length > 0, "choose pages, tickets or both")
      .default(usualSeverities(type)),
    paused: z.boolean().default(false),
    services: labelListSchema.optional().describe("It hears only of these services"),
    accounts: labelListSchema.optional().describe("It hears only of these accounts"),
  };
}
const url = boundedText(2000).pipe(z.url({ protocol: /^https?$/, error: "must be an http or https address" }));
const credential = boundedText(1000).min(1);
const mailbox = z.email({ pattern: z.regexes.html5Email }).max(254);

export const channelSchema = z.discriminatedUnion("type", [
  z.strictObject({ ...common("webhook"), url }),
  z.strictObject({ ...common("slack"), url }),
  z.strictObject({ ...common("pagerduty"), routing_key: credential, url: url.default(PAGERDUTY_URL) }),
  z
    .strictObject({
      ...common("email"),
      host: z.union([z.hostname(), z.ipv6()], "must be a host name or an IP address"),
      port: z.int().min(1).max(65_535).default(587),
      security: z.enum(SMTP_SECURITY).default("starttls"),
      username: credential.optional(),
      password: credential.optional(),
      from: mailbox,
      to: z.array(mailbox).min(1).max(50),
    })
    .refine((channel) => (channel.username === undefined) === (channel.password === undefined), {
      path: ["password"],
      message: "username and password go together",
    }),
]);
export type ChannelSettings = z.output<typeof channelSchema>;
export type SettingsOf<Type extends ChannelType> = Extract<ChannelSettings, { type: Type }>;

/** Holds secrets, so it never leaves the server. */
export interface Channel {
  id: string;
  settings: ChannelSettings;
  /** Signs a webhook's messages. */
  secret: string;
}

/** What may be shown of a channel. Of an address that is only the host, because a path often holds a token. */
export interface ChannelView
  extends Partial<Pick<SettingsOf<"email">, "port" | "security" | "username" | "from" | "to">> {
  id: string;
  name: string;
  type: ChannelType;
  severities: Severity[];
  paused: boolean;
  services?: string[];
  accounts?: string[];
  host: string;
}

export interface ChannelStatus extends ChannelView {
  /** Why the latest attempt failed; null when it succeeded, or none was made. */
  error: string | null;
}

export function viewChannel({ id, settings }: Channel): ChannelView {
  const { name, type, severities, paused, services, accounts } = settings;
  const shown = { id, name, type, severities, paused, services, accounts };
  if (settings.type !== "email") return { ...shown, host: new URL(settings.url).host };
  const { host, port, security, username, from, to } = settings;
  return { ...shown, host, port, security, username, from, to };
}

/** A message is `skipped` when a silence, a pause or a newer message made it needless while it waited. */
export const DELIVERY_STATUSES = ["pending", "delivered", "failed", "skipped"] as const;
export type DeliveryStatus = (typeof DELIVERY_STATUSES)[number];

export interface DeliveryRecord {
  id: string;
  /** Null for a test message. */
  rule_name: string | null;
  /** How many changes of state the message tells of. */
  alerts: number;
  incident_id: string | null;
  /** Null for a webhook's message, and for a test. */
  notice: NoticeKind | null;
  status: DeliveryStatus;
  attempts: number;
  error: string | null;
  created_at: string;
  attempted_at: string | null;
  next_attempt_at: string | null;
}
