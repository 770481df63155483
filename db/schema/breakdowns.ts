import { bigint, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant } from "./columns";

/** One topic's tallies for an hour or a day that is over. See db/breakdowns/. */
export const breakdowns = pgTable(
  "breakdowns",
  {
    time: instant("time").notNull(),
    /** How many there were when it was made. It is out of date unless the rollups say the same. */
    attempts: bigint("attempts", { mode: "number" }).notNull(),
    span: text("span").$type<"hour" | "day">().notNull(),
    /** Empty for all accounts together. */
    account: text("account").notNull(),
    topic: text("topic").notNull(),
    tallies: json("tallies").notNull(),
  },
  (table) => [primaryKey({ name: "breakdowns_pkey", columns: [table.topic, table.account, table.span, table.time] })],
);
