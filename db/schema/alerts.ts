import { bigint, boolean, index, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { Limit } from "@/domain/access/limit";
import type { AlertGroup, AlertState, CloseReason, LeadingCause, Reading, StoredAlert } from "@/domain/alerts/alert";
import type { ChannelSettings } from "@/domain/alerts/channel";
import type { Severity } from "@/domain/alerts/options";
import type { LabelFilters, Rule, RuleDefinition } from "@/domain/alerts/rule";
import { instant } from "./columns";

const id = () => uuid("id").primaryKey().defaultRandom();
const position = () => bigint("position", { mode: "number" }).generatedAlwaysAsIdentity();

export const alertRules = pgTable("alert_rules", {
  id: id(),
  position: position(),
  definition: jsonb("definition").$type<RuleDefinition>().notNull(),
  createdAt: instant("created_at").notNull().defaultNow(),
  evaluatedAt: instant("evaluated_at"),
  error: text("error"),
});

/** The default rules that were made once, so that deleting one lasts and a later release can add its own. */
export const alertDefaults = pgTable("alert_defaults", { name: text("name").primaryKey() });

/** A group with no row is `ok`. */
export const alertStates = pgTable(
  "alert_states",
  {
    ruleId: uuid("rule_id")
      .notNull()
      .references(() => alertRules.id, { onDelete: "cascade" }),
    /** Labels together can be longer than an index allows. */
    groupDigest: text("group_digest").notNull(),
    alert: jsonb("alert").$type<StoredAlert>().notNull(),
  },
  (table) => [primaryKey({ columns: [table.ruleId, table.groupDigest] })],
);

/** The history. Each row holds its rule as it then was, and outlives it. */
export const alertEvents = pgTable(
  "alert_events",
  {
    id: id(),
    position: position(),
    time: instant("time").notNull(),
    rule: jsonb("rule").$type<Rule>().notNull(),
    group: jsonb("labels").$type<AlertGroup>().notNull(),
    severity: text("severity").$type<Severity>().notNull(),
    previous: text("previous").$type<AlertState>().notNull(),
    state: text("state").$type<AlertState>().notNull(),
    reason: text("reason").$type<CloseReason>(),
    reading: jsonb("reading").$type<Reading>().notNull(),
    cause: jsonb("cause").$type<LeadingCause>(),
    incident_id: uuid("incident_id"),
    release: text("release"),
    /** It begins an alert that goes with an account, once the calls of that account are erased. */
    awaitsErasure: boolean("awaits_erasure").notNull().default(false),
  },
  (table) => [index("alert_events_by_time").on(table.time), index("alert_events_by_incident").on(table.incident_id)],
);

export const alertSilences = pgTable("alert_silences", {
  id: id(),
  ruleId: uuid("rule_id").references(() => alertRules.id, { onDelete: "cascade" }),
  filters: jsonb("filters").$type<LabelFilters>().notNull(),
  comment: text("comment").notNull(),
  endsAt: instant("ends_at").notNull(),
  within: jsonb("within").$type<Limit>(),
});

export const alertChannels = pgTable("alert_channels", {
  id: id(),
  position: position(),
  settings: jsonb("settings").$type<ChannelSettings>().notNull(),
  secret: text("secret").notNull(),
  /** Why the latest attempt failed. */
  error: text("error"),
  /** Nothing is sent before this. It keeps every replica to one pace. */
  restsUntil: instant("rests_until"),
});
