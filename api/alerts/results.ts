import { z } from "zod";
import { type Alert, type AlertEvent, CLOSE_REASONS, type Firing, type Reading } from "@/domain/alerts/alert";
import { type ChannelView, DELIVERY_STATUSES, type DeliveryRecord } from "@/domain/alerts/channel";
import { INCIDENT_ACTIONS, INCIDENT_STATES, type Incident, type IncidentDetail } from "@/domain/alerts/incident";
import { CHANNEL_TYPES, SEVERITIES, SMTP_SECURITY } from "@/domain/alerts/options";
import { labelFiltersSchema, type RuleDefinition, ruleSchema } from "@/domain/alerts/rule";
import { ruleWarnings } from "@/domain/alerts/rule-warnings";
import type { Silence } from "@/domain/alerts/silence";
import { alertsWithin, canAlertInside, isChannelInside, isSilenceInside, ruleInSight } from "@/domain/alerts/within";
import { NOTICE_KINDS } from "@/domain/alerts/word";
import { labelFields } from "@/domain/calls/record-schema";
import { CAUSES } from "@/domain/causes/causes";
import { causeKeySchema } from "@/domain/causes/status";
import { METRICS } from "@/domain/metrics/definitions";
import { limited } from "../core/limited-shapes";

const id = z.uuid();
const time = z.iso.datetime();
const severity = z.enum(SEVERITIES);
const state = z.enum(["ok", "pending", "firing", "resolved", "no_data"]);
const group = z.object({ ...labelFields, cause: z.enum(CAUSES), path: z.string() }).partial();
const metric = z.enum(METRICS);
const figure = z.number();
const period = z.object({ from: time, to: time });
const reading: z.ZodType<Reading> = z
  .discriminatedUnion("kind", [
    period.extend({
      kind: z.literal("spike"),
      metric,
      conversations: figure,
      unlinked_calls: figure,
      expected: figure,
      affected_calls: figure,
      calls: figure,
    }),
    period.extend({
      kind: z.literal("threshold"),
      metric,
      value: figure,
      count: figure,
      calls: figure,
      above: figure.optional(),
      below: figure.optional(),
    }),
    period.extend({ kind: z.literal("cause"), returned: z.boolean(), breaks: figure }),
    period.extend({ kind: z.literal("traffic"), calls: figure, previous_calls: figure }),
    period.extend({ kind: z.literal("coverage"), reporting_calls: figure, calls: figure, baseline: figure }),
  ])
  .describe("The figures behind the verdict");
const cause = causeKeySchema.extend({ summary: z.string(), fix: z.string() }).nullable();
const error = z.string().nullable().describe("Why the latest attempt failed");

/** Each kind of rule, with these fields added. */
function ruleWith<Fields extends z.ZodRawShape>(
  fields: Fields,
): z.ZodType<RuleDefinition & z.output<z.ZodObject<Fields>>> {
  const kinds: z.ZodType = z.union(ruleSchema.options.map((kind) => z.object({ ...kind.shape, ...fields })));
  return kinds as z.ZodType<RuleDefinition & z.output<z.ZodObject<Fields>>>;
}

const rule = limited(ruleWith({ id }), (given, sight) => ruleInSight(sight, given));
const warnings = z.array(z.string()).describe("Why the rule would not fire, or would reach nobody");
export const savedRule = ruleWith({ id, warnings });
export const ruleStatus = limited(ruleWith({ id, evaluated_at: time.nullable(), error, warnings }), (given, sight) =>
  canAlertInside(sight.within, given)
    ? { ...ruleInSight(sight, given), warnings: ruleWarnings(given, sight.channels, sight.within) }
    : undefined,
);

const release = z.string().nullable().describe("The release with the most affected calls");
const reason = z.enum(CLOSE_REASONS).nullable();
const verdict = { rule, group, severity, state, reading, cause, release, incident_id: id.nullable() };
const recovering = z.boolean().describe("It is still open, but the newest calls look normal");
const present = { ...verdict, since: time, recovering, silenced: z.boolean() };
export const alert: z.ZodType<Alert> = limited(
  z.object(present),
  (given, { within }) => alertsWithin(within, [given])[0],
);
export const alertEvent: z.ZodType<AlertEvent> = limited(
  z.object({ ...verdict, id, time, previous: state, reason }),
  (given, { within }) => alertsWithin(within, [given])[0],
);
export const firing: z.ZodType<Firing> = z.object({ time, group, ended_at: time.nullable(), reading });

export const channel = z.object({
  id,
  name: z.string(),
  type: z.enum(CHANNEL_TYPES),
  severities: z.array(severity),
  paused: z.boolean(),
  services: z.array(z.string()).optional(),
  accounts: z.array(z.string()).optional(),
  host: z.string().describe("Of an address only the host is shown, because its path can hold a token"),
  port: z.int().optional(),
  security: z.enum(SMTP_SECURITY).optional(),
  username: z.string().optional(),
  from: z.string().optional(),
  to: z.array(z.string()).optional(),
}) satisfies z.ZodType<ChannelView>;
export const newChannel = channel.extend({ secret: z.string().optional().describe("A webhook's. Not shown again") });
export const channelStatus = limited(channel.extend({ error }), (given, { within }) =>
  isChannelInside(within, given) ? given : undefined,
);
export const channelTest = z.object({ delivered: z.boolean(), error });

const notice = z.enum(NOTICE_KINDS).nullable().describe("What it says of its incident. Null for a webhook or a test");
export const delivery: z.ZodType<DeliveryRecord> = z.object({
  id,
  rule_name: z.string().nullable().describe("Null for a test message"),
  alerts: z.int(),
  incident_id: id.nullable(),
  notice,
  status: z.enum(DELIVERY_STATUSES),
  attempts: z.int(),
  error,
  created_at: time,
  attempted_at: time.nullable(),
  next_attempt_at: time.nullable(),
});

export const silence: z.ZodType<Silence> = limited(
  z.object({ id, rule_id: id.nullable(), filters: labelFiltersSchema, comment: z.string(), ends_at: time }),
  (given, sight) => (isSilenceInside(sight, given) ? given : undefined),
);

export const incident = z.object({
  now: z.string().nullable().describe("What to do now about its 400s. Null unless it is firing over 400s"),
  id,
  state: z.enum(INCIDENT_STATES),
  recovering,
  reason: reason.describe("Why it ended, if no recovery was seen"),
  severity,
  environment: z.string(),
  service: z.string().nullable(),
  release,
  since_release: z.string().nullable().describe("The release that brought the fault. Null without a last good one"),
  last_good_release: z.string().nullable().describe("The release to roll back to"),
  rolled_back: z.boolean().describe("It is open, and the service is back on `last_good_release`"),
  rescued: z.boolean().describe("It is open, and rescue answers the calls that the API refuses"),
  release_ran_well: z
    .boolean()
    .describe("Whether `release` served with far less of the fault, or none, before the incident"),
  one_time: z.boolean().describe("Whether its cause has so far been seen only in conversations that crossed a deploy"),
  cause,
  impact: z
    .object({
      conversations: z.int(),
      unlinked_calls: z.int().describe("Affected calls that belong to no known conversation"),
      accounts: z.int(),
      silenced_calls: z.int().describe("Affected calls that the other figures leave out, because they are silenced"),
      first_affected_at: time.nullable(),
    })
    .nullable(),
  began_at: time.describe("The start of the window on which its first alert fired"),
  opened_at: time,
  resolved_at: time.nullable(),
  merged_into: id.nullable().describe("The incident that took over its alerts, once their cause was diagnosed"),
  acknowledged_at: time.nullable(),
  acknowledged_by: z.string().nullable(),
  alerts: z.array(z.object({ ...present, fired_at: time, reason })).describe("The leading one first"),
}) satisfies z.ZodType<Incident>;

const timelineEntry = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("alert"), time, change: alertEvent }),
  z.object({ kind: z.literal("message"), time, channel: z.string(), notice, status: z.enum(DELIVERY_STATUSES), error }),
  z.object({ kind: z.literal("action"), time, actor: z.string(), action: z.enum(INCIDENT_ACTIONS) }),
]);
export const incidentDetail: z.ZodType<IncidentDetail> = incident.extend({
  timeline: z.array(timelineEntry).describe("Firings, messages and people's actions, newest first"),
});
