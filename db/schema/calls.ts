import { getTableColumns, sql } from "drizzle-orm";
import { boolean, index, integer, json, pgTable, pgView, primaryKey, smallint, text } from "drizzle-orm/pg-core";
import type { CallDetails, CallSettings } from "@/domain/calls/record";
import { BLOCK_COUNTERS, FLAG_COUNTERS, REPLY_COUNTERS, TOKEN_COUNTERS } from "@/domain/metrics/counters";
import { countsTowards } from "../metrics/counts-towards";
import { Partitioning } from "../retention/partitions";
import { columnsNamed, contentId, instant } from "./columns";

/** Each combination of the labels that have few values. */
export const sources = pgTable(
  "sources",
  {
    id: contentId("id").primaryKey(),
    environment: text("environment").notNull(),
    service: text("service").notNull(),
    release: text("release").notNull(),
    route: text("route").notNull(),
    model: text("model").notNull(),
    firstSeen: instant("first_seen").notNull(),
  },
  (table) => [
    index("sources_by_time").on(table.firstSeen),
    index("sources_by_service").on(table.environment, table.service, table.firstSeen),
    index("sources_by_release").on(table.environment, table.service, table.release, table.firstSeen, table.id),
  ],
);

const { id: _id, firstSeen: _firstSeen, ...labelColumns } = getTableColumns(sources);
/** The label columns of `sources`, as a list for the views to select. */
export const SOURCE_LABELS = sql.raw(
  Object.values(labelColumns)
    .map(({ name }) => name)
    .join(", "),
);

export const callSettings = pgTable("call_settings", {
  id: contentId("id").primaryKey(),
  settings: json("settings").$type<CallSettings>().notNull(),
});

/** After the type, a number is the block's length, and text is its tool's name. */
export type StoredBlock = [type: string, ...parts: (number | string)[]];
/** A path or a number has the type and reason of the entry before it. See `packEntries`. */
export type StoredEntry = [type: string, path: string | null, reason: string | null] | string | number;

/** Calls that mismatched, met a thinking error or were rescued. They are rare, and have an index of their own. */
export const isTroubled = countsTowards(
  "prefix_mismatch_calls",
  "model_mismatch_calls",
  "other_mismatch_calls",
  "thinking_error_calls",
  "rescued_calls",
);

// A Bloom filter for each range of pages finds a rare value at a tenth of a B-tree's size.
const bloom = (column: string) =>
  sql.raw(`${column} text_bloom_ops(n_distinct_per_range = 1100, false_positive_rate = 0.001)`);
const BLOOM_RANGES = { pages_per_range: 32, autosummarize: "on" };

/** One immutable row for each attempt. A counter that is 0 is null, which takes no space. */
export const calls = pgTable(
  "calls",
  {
    time: instant("time").notNull(),
    sourceId: contentId("source_id").notNull(),
    settingsId: contentId("settings_id").notNull(),
    ...columnsNamed(TOKEN_COUNTERS, (name) => integer(name)),
    thinkingTokens: integer("thinking_tokens"),
    durationMs: integer("duration_ms"),
    firstByteMs: integer("first_byte_ms"),
    ...columnsNamed(BLOCK_COUNTERS, (name) => integer(name)),
    ...columnsNamed([...FLAG_COUNTERS, ...REPLY_COUNTERS], (name) => smallint(name)),
    status: smallint("status").notNull(),
    timeEstimated: boolean("time_estimated"),
    id: text("id").notNull(),
    account: text("account").notNull(),
    conversation: text("conversation"),
    requestId: text("request_id"),
    /** The event's `user`. In SQL that word names the database's own role. */
    endUser: text("end_user"),
    traceId: text("trace_id"),
    errorKind: text("error_kind"),
    stopReason: text("stop_reason"),
    content: json("content").$type<StoredBlock[]>(),
    /** Null when the API did not report. */
    entries: json("entries").$type<StoredEntry[]>(),
    details: json("details").$type<CallDetails>(),
    /** Null for a call that arrived on time, and for imported history. */
    arrivedAt: instant("arrived_at"),
  },
  (table) => [
    primaryKey({ name: "calls_pkey", columns: [table.id, table.time] }),
    index("calls_by_time").on(table.time),
    // Without the time, Postgres stores each account once, at a seventh of the size. The partition gives the day.
    index("calls_by_account").on(table.account),
    index("calls_troubled").on(table.time).where(isTroubled),
    index("calls_estimated").on(table.time).where(sql`time_estimated`),
    index("calls_off_time").on(table.arrivedAt).where(sql`arrived_at is not null`),
    index("calls_by_conversation").on(table.conversation).where(sql`conversation is not null`),
    index("calls_by_request").using("brin", bloom("request_id")).with(BLOOM_RANGES),
    index("calls_by_user_or_trace").using("brin", bloom("end_user"), bloom("trace_id")).with(BLOOM_RANGES),
  ],
);
export const callsPartitioning = new Partitioning(calls.time, "day");

/** For hand-written SQL. */
export const labelledCalls = pgView("labelled_calls", {}).as(
  sql`select calls.*, ${SOURCE_LABELS}, settings from calls
    left join sources on sources.id = source_id left join call_settings on call_settings.id = settings_id`,
);

/** Imported calls, which are told apart by id alone: another report of one would have another time. */
export const estimatedIds = pgTable("estimated_ids", {
  id: text("id").primaryKey(),
  time: instant("time").notNull(),
  account: text("account").notNull(),
  /** False where the time is an estimate. Such a call fires no alert. */
  timeKnown: boolean("time_known").notNull().default(false),
  /** With the account, it tells whose the id is once its call has expired. Null in rows from before release 0.3.0. */
  service: text("service"),
});
