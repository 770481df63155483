import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { DeliveryStatus } from "@/domain/alerts/channel";
import type { Heard, NoticeKind, Word } from "@/domain/alerts/word";
import { alertChannels } from "./alerts";
import { instant } from "./columns";

const channelId = () =>
  uuid("channel_id")
    .notNull()
    .references(() => alertChannels.id, { onDelete: "cascade" });

/** What a channel knows of one incident, one alert or the disk, from its first message until that is over. */
export const alertThreads = pgTable(
  "alert_threads",
  {
    channelId: channelId(),
    name: text("name").notNull(),
    incidentId: uuid("incident_id"),
    heard: jsonb("heard").$type<Heard>(),
  },
  (table) => [primaryKey({ columns: [table.channelId, table.name] })],
);

/** The outbox, and afterwards the delivery log. */
export const alertDeliveries = pgTable(
  "alert_deliveries",
  {
    id: uuid("id").primaryKey().defaultRandom(),
    position: bigint("position", { mode: "number" }).generatedAlwaysAsIdentity(),
    channelId: channelId(),
    /** A channel's deliveries with the same thread go out in order. */
    thread: text("thread").notNull(),
    eventIds: uuid("event_ids").array().notNull(),
    incidentId: uuid("incident_id"),
    /** Null for a message about one alert, and for a test. */
    notice: text("notice").$type<NoticeKind>(),
    /** Every pending message has one. */
    word: jsonb("word").$type<Word>(),
    status: text("status").$type<DeliveryStatus>().notNull().default("pending"),
    sending: boolean("sending").notNull().default(false),
    /** The recipients who have taken a mail that others have not. */
    reached: jsonb("reached").$type<string[]>().notNull().default([]),
    attempts: integer("attempts").notNull().default(0),
    error: text("error"),
    createdAt: instant("created_at").notNull(),
    dueAt: instant("due_at").notNull(),
    attemptedAt: instant("attempted_at"),
  },
  (table) => [
    index("alert_deliveries_by_thread").on(table.channelId, table.thread, table.position),
    index("alert_deliveries_pending").on(table.channelId, table.dueAt).where(sql`status = 'pending'`),
  ],
);
