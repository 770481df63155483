import type { SettingsOf } from "@/domain/alerts/channel";
import type { ChannelType } from "@/domain/alerts/options";
import type { SecretField } from "@/domain/config/secret-fields";
import { type Envelope, messageOf } from "../outbox/message";
import type { AddressGuard } from "./address-guard";
import { sendEmail } from "./email";
import { pagerDutyBodies, pagerDutyRefusal } from "./pagerduty";
import { postJson } from "./post-json";
import { SLACK_PACE_MS, slackBody, slackRefusal } from "./slack";
import { sendWebhook } from "./webhook";

/** A program is told of each alert, and people of incidents. A pager keeps its own copy of each incident open. */
export type Audience = "program" | "people" | "pager";

/** All that the server does differently for one type of channel. It opens sockets, so it cannot be in `domain/`. */
interface ChannelKind<Settings> {
  /** Makes one attempt, and throws if it fails. */
  send: (channel: { settings: Settings; secret: string }, envelope: Envelope, guard: AddressGuard) => Promise<void>;
  /** The host that `send` connects to. */
  host: (settings: Settings) => string;
  /** Those of `SECRET_FIELDS` that are sent to the host. They must be given again when the host changes. */
  secretFields: readonly Extract<FieldOf<Settings>, SecretField>[];
  /** Whether messages are signed with the channel's secret, which its creator then needs to be shown. */
  signed: boolean;
  audience: Audience;
  /** The least time between two messages. */
  paceMs?: number;
  /** What an HTTP status means, if it is one that no retry can mend. */
  refusal?: (status: number) => string | undefined;
}

type FieldOf<Settings> = Settings extends unknown ? keyof Settings : never;

function hostOfUrl({ url }: { url: string }): string {
  return new URL(url).hostname;
}

const CHANNEL_KINDS: { [Type in ChannelType]: ChannelKind<SettingsOf<Type>> } = {
  webhook: {
    send: ({ settings, secret }, envelope, guard) => sendWebhook(settings.url, secret, envelope, guard),
    host: hostOfUrl,
    secretFields: [],
    signed: true,
    audience: "program",
  },
  slack: {
    send: ({ settings }, envelope, guard) =>
      postJson(guard, settings.url, JSON.stringify(slackBody(messageOf(envelope)))),
    host: hostOfUrl,
    secretFields: [],
    signed: false,
    audience: "people",
    paceMs: SLACK_PACE_MS,
    refusal: slackRefusal,
  },
  pagerduty: {
    async send({ settings }, envelope, guard) {
      for (const body of pagerDutyBodies(settings.routing_key, envelope)) {
        await postJson(guard, settings.url, JSON.stringify(body));
      }
    },
    host: hostOfUrl,
    secretFields: ["routing_key"],
    signed: false,
    audience: "pager",
    refusal: pagerDutyRefusal,
  },
  email: {
    send: ({ settings }, envelope, guard) => sendEmail(settings, envelope, guard),
    host: ({ host }) => host,
    secretFields: ["password"],
    signed: false,
    audience: "people",
  },
};

export function kindOf<Type extends ChannelType>({ type }: { type: Type }): ChannelKind<SettingsOf<Type>> {
  return CHANNEL_KINDS[type];
}
