import { bigint, boolean, doublePrecision, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { contentId, instant } from "./columns";

/** What each sending process could not report, as its running total for each reason. */
export const senders = pgTable(
  "senders",
  {
    id: text("id").notNull(),
    /** A loss reason of the wire format, or `unmonitored`. */
    reason: text("reason").notNull(),
    service: text("service").notNull(),
    environment: text("environment").notNull(),
    count: bigint("count", { mode: "number" }).notNull(),
    firstSeen: instant("first_seen").notNull().defaultNow(),
    /** When the count last grew. */
    lastSeen: instant("last_seen").notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.id, table.reason] }), index("senders_by_time").on(table.lastSeen)],
);

/** What ingest refused: events for an event's reason, requests for a request's. */
export const ingestRefusals = pgTable(
  "ingest_refusals",
  {
    hour: instant("hour").notNull(),
    reason: text("reason").notNull(),
    service: text("service").notNull(),
    count: bigint("count", { mode: "number" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.hour, table.reason, table.service] })],
);

/** The calls that arrived late or early in a minute, kept for an hour. See db/health/off-time.ts. */
export const offTimeArrivals = pgTable(
  "off_time_arrivals",
  {
    minute: instant("minute").notNull(),
    sourceId: contentId("source_id").notNull(),
    lastSeen: instant("last_seen").notNull(),
    /** Like `nearest`, in seconds from the calls' own times. */
    furthest: doublePrecision("furthest").notNull(),
    events: integer("events").notNull(),
    ahead: boolean("ahead").notNull(),
    /** They are far enough off for Health to say so. */
    far: boolean("far").notNull(),
    /** The smallest few, in order. */
    nearest: doublePrecision("nearest").array().notNull(),
  },
  (table) => [
    primaryKey({ name: "off_time_arrivals_pkey", columns: [table.minute, table.sourceId, table.ahead, table.far] }),
  ],
);
