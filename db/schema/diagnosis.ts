import { bigint, index, integer, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { FINDING_COUNTERS } from "../../metrics/counters";
import { columnsNamed, contentId, instant } from "./columns";

/** Outlines that await diagnosis, written in the same transaction as their calls. */
export const diagnosisQueue = pgTable("diagnosis_queue", {
  position: bigint("position", { mode: "number" }).primaryKey().generatedAlwaysAsIdentity(),
  queuedAt: instant("queued_at").notNull().defaultNow(),
  callTime: instant("call_time").notNull(),
  callId: text("call_id").notNull(),
  outline: json("outline").notNull(),
});

/** What the diagnosis found in a call. A late event can revise it, so it is counted at query time. */
export const findings = pgTable(
  "findings",
  {
    time: instant("time").notNull(),
    callId: text("call_id").notNull(),
    sourceId: contentId("source_id").notNull(),
    account: text("account").notNull(),
    conversation: text("conversation"),
    ...columnsNamed(FINDING_COUNTERS, (name) => integer(name)),
  },
  (table) => [primaryKey({ columns: [table.callId, table.time] }), index("findings_by_time").on(table.time)],
);
