import { bigint, boolean, index, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { CloseReason, LeadingCause } from "@/domain/alerts/alert";
import type { Acknowledgement, Blame, Impact, IncidentAction, Refusals } from "@/domain/alerts/incident";
import type { Severity } from "@/domain/alerts/options";
import { instant } from "./columns";

/** Its alerts are the rows of `alert_states` and `alert_events` that name it. */
export const incidents = pgTable("incidents", {
  id: uuid("id").primaryKey(),
  position: bigint("position", { mode: "number" }).generatedAlwaysAsIdentity(),
  environment: text("environment").notNull(),
  service: text("service"),
  severity: text("severity").$type<Severity>().notNull(),
  release: text("release"),
  cause: jsonb("cause").$type<LeadingCause>(),
  /** The start of the window on which its first alert fired. */
  beganAt: instant("began_at").notNull(),
  openedAt: instant("opened_at").notNull(),
  resolvedAt: instant("resolved_at"),
  reason: text("reason").$type<CloseReason>(),
  recovering: boolean("recovering").notNull().default(false),
  mergedInto: uuid("merged_into"),
  /** Oldest first. */
  acknowledgements: jsonb("acknowledgements").$type<Acknowledgement[]>().notNull().default([]),
  /** These three are counted from the calls in the background. */
  blame: jsonb("blame").$type<Blame>(),
  impact: jsonb("impact").$type<Impact>(),
  refusals: jsonb("refusals").$type<Refusals>(),
  /** Null while the three are out of date. */
  countedAt: instant("counted_at"),
});

export const incidentActions = pgTable(
  "incident_actions",
  {
    incidentId: uuid("incident_id")
      .notNull()
      .references(() => incidents.id, { onDelete: "cascade" }),
    time: instant("time").notNull(),
    actor: text("actor").notNull(),
    action: text("action").$type<IncidentAction>().notNull(),
    /** One entry of the history for each alert that it touched. Null for an acknowledgement of the whole. */
    eventIds: uuid("event_ids").array(),
  },
  (table) => [index("incident_actions_by_incident").on(table.incidentId)],
);
