import { bigint, index, integer, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { BLOCK_COUNTERS, FLAG_COUNTERS, REPLY_COUNTERS, TOKEN_COUNTERS } from "@/domain/metrics/counters";
import { Partitioning } from "../retention/partitions";
import { columnsNamed, contentId, instant } from "./columns";

/** As in `calls`, a counter that is 0 is null. */
const counters = () => ({
  ...columnsNamed([...BLOCK_COUNTERS, ...TOKEN_COUNTERS], (name) => bigint(name, { mode: "number" })),
  ...columnsNamed([...FLAG_COUNTERS, ...REPLY_COUNTERS], (name) => integer(name)),
});

const bySource = <Name extends string>(name: Name) =>
  pgTable(
    name,
    { time: instant("time").notNull(), sourceId: contentId("source_id").notNull(), ...counters() },
    (table) => [primaryKey({ name: `${name}_pkey`, columns: [table.time, table.sourceId] })],
  );

export const hourlySources = bySource("hourly_sources");
export const dailySources = bySource("daily_sources");

export const dailyAccounts = pgTable(
  "daily_accounts",
  {
    time: instant("time").notNull(),
    ...counters(),
    account: text("account").notNull(),
    environment: text("environment").notNull(),
    model: text("model").notNull(),
  },
  (table) => [
    primaryKey({ name: "daily_accounts_pkey", columns: [table.time, table.account, table.environment, table.model] }),
    index("daily_accounts_by_account").on(table.account),
  ],
);

/** Every label: it answers any combination, and outlives the calls. */
export const dailyAccountSources = pgTable(
  "daily_account_sources",
  {
    time: instant("time").notNull(),
    sourceId: contentId("source_id").notNull(),
    ...counters(),
    account: text("account").notNull(),
  },
  (table) => [
    primaryKey({ name: "daily_account_sources_pkey", columns: [table.sourceId, table.time, table.account] }),
    index("daily_account_sources_by_account").on(table.account),
  ],
);

export const rollupPartitionings = [hourlySources, dailySources, dailyAccounts, dailyAccountSources].map(
  (table) => new Partitioning(table.time, "month"),
);
