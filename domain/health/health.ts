import { z } from "zod";
import { DIMENSIONS } from "../metrics/dimensions";
import { diskSchema } from "./disk";

export const HEALTH_LIMITS = {
  /** How far back refusals and losses are shown. */
  hours: 24,
  rows: 200,
  /** A label is flooded when this many of its values, and this share of them, were each seen on one call only. */
  floodValues: 500,
  floodShare: 0.8,
  /** Background work that waits longer is a problem. */
  lagSeconds: 300,
  /** So is a sender whose events arrive further than this from their own time. */
  offTimeSeconds: 300,
} as const;

export const UNMONITORED = "unmonitored";

export const refusalRowSchema = z.object({
  reason: z.string(),
  service: z.string(),
  count: z.number(),
  last_hour: z.iso.datetime(),
});
export type RefusalRow = z.output<typeof refusalRowSchema>;

export const lossRowSchema = z.object({
  reason: z.string(),
  service: z.string(),
  environment: z.string(),
  count: z.number(),
  last_seen: z.iso.datetime(),
});
export type LossRow = z.output<typeof lossRowSchema>;

export const floodSchema = z.object({
  label: z.enum(DIMENSIONS),
  service: z.string().nullable().describe("Null when the flooded label is `service` itself"),
  values: z.number(),
  single_use_values: z.number(),
});
export type Flood = z.output<typeof floodSchema>;

export const offTimeSenderSchema = z.object({
  environment: z.string(),
  service: z.string(),
  direction: z.enum(["late", "ahead"]),
  events: z.number(),
  least_seconds: z.number(),
  most_seconds: z.number(),
  last_seen: z.iso.datetime(),
});
export type OffTimeSender = z.output<typeof offTimeSenderSchema>;

export const BACKLOG_MEANINGS = {
  diagnosis_waiting: "Calls whose outline awaits diagnosis.",
  diagnosis_lag_seconds: "How long the oldest outline has awaited diagnosis.",
  alert_lag_seconds: "The longest time since an enabled rule was evaluated.",
  notifications_waiting: "Notifications that are due and not delivered yet.",
  notification_lag_seconds: "How long the oldest notification has awaited delivery.",
  notifications_failed: `Notifications of the last ${HEALTH_LIMITS.hours} hours that were given up.`,
};

export const backlogSchema = z.object({
  diagnosis_waiting: z.number().describe(BACKLOG_MEANINGS.diagnosis_waiting),
  diagnosis_lag_seconds: z.number().describe(BACKLOG_MEANINGS.diagnosis_lag_seconds),
  // Null when no rule is enabled.
  alert_lag_seconds: z.number().nullable().describe(BACKLOG_MEANINGS.alert_lag_seconds),
  notifications_waiting: z.number().describe(BACKLOG_MEANINGS.notifications_waiting),
  notification_lag_seconds: z.number().describe(BACKLOG_MEANINGS.notification_lag_seconds),
  notifications_failed: z.number().describe(BACKLOG_MEANINGS.notifications_failed),
});
export type Backlog = z.output<typeof backlogSchema>;

export const storageSchema = z.object({
  database_bytes: z.number(),
  tables: z.array(z.object({ table: z.string(), bytes: z.number() })),
});
export type Storage = z.output<typeof storageSchema>;

export const healthFactsSchema = z.object({
  ingest: z
    .object({
      from: z.iso.datetime(),
      to: z.iso.datetime(),
      minutes: z.array(z.object({ time: z.iso.datetime(), events: z.number() })),
    })
    .describe("The last 60 whole minutes, by each event's own time. A minute without events is left out"),
  refusals: z.array(refusalRowSchema),
  losses: z.array(lossRowSchema),
  floods: z.array(floodSchema),
  off_time: z
    .array(offTimeSenderSchema)
    .describe("Services whose events arrived late, or from a clock that runs ahead, in the last hour"),
  backlog: backlogSchema.nullable().describe("Null for a limited reader"),
  storage: storageSchema.nullable().describe("Null for a limited reader"),
  unreached_channels: z.array(z.string()).describe("Limited channels that no rule can reach"),
  unpaged_services: z.array(z.string()).describe("Services in production whose pages none of the channels takes"),
  locked_channels: z.number().describe("Channels whose secrets cannot be read, after a lost secret"),
  disk: diskSchema.nullable().describe("The database's disk. Null where this server cannot see it"),
});
export type HealthFacts = z.output<typeof healthFactsSchema>;

export const PROBLEM_KINDS = [
  "label_flood",
  "far_off_times",
  "late_events",
  "clock_ahead",
  "refusals",
  "losses",
  "outlines_shed",
  "unmonitored",
  "lag",
  "notifications_failed",
  "channels_locked",
  "pages_reach_nobody",
  "channel_hears_nothing",
  "disk_low",
  "disk_full",
] as const;

export const problemSchema = z.object({
  kind: z.enum(PROBLEM_KINDS),
  message: z.string(),
  remedy: z.string(),
});
export type Problem = z.output<typeof problemSchema>;

export const healthSchema = healthFactsSchema.extend({
  problems: z.array(problemSchema),
});
export type Health = z.output<typeof healthSchema>;
