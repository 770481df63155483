import { bigint, index, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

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
