import { bigint, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { bytes, columnsNamed, instant } from "./columns";

export const TOPIC_NAMES = ["displays", "tools", "unlinked", "hints", "amounts"] as const;

/** The tallies of an hour or a day that is over. See db/breakdowns/. */
export const breakdowns = pgTable(
  "breakdowns",
  {
    time: instant("time").notNull(),
    /** How many there were when it was made. It is out of date unless the rollups say the same. */
    attempts: bigint("attempts", { mode: "number" }).notNull(),
    span: text("span").$type<"hour" | "day">().notNull(),
    /** Empty for all accounts together. An account has days only. */
    account: text("account").notNull(),
    /** See db/breakdowns/packed.ts for these and the topics. One without tallies is null. */
    sources: bytes("sources").notNull(),
    ...columnsNamed(TOPIC_NAMES, (name) => bytes(name)),
  },
  (table) => [primaryKey({ name: "breakdowns_pkey", columns: [table.time, table.account, table.span] })],
);
