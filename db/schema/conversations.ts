import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, json, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { COUNTS } from "@/domain/conversations/conversation";
import type { Profile } from "@/domain/conversations/profile";
import { bytes, columnsNamed, contentId, instant } from "./columns";

const large = (name: string) => bigint(name, { mode: "number" });

/** What the conversations have yet to take in: a call without an outline, or the key of a conversation that must be made anew. */
export const conversationQueue = pgTable("conversation_queue", {
  ordinal: large("ordinal").primaryKey().generatedAlwaysAsIdentity(),
  callTime: instant("call_time"),
  key: contentId("key"),
  /** A conversation is not made anew before this time. */
  dueAt: instant("due_at"),
  callId: text("call_id"),
});

/** One row for each conversation. Its times, source and first call are those of its turns, not of helper calls. */
export const conversations = pgTable(
  "conversations",
  {
    /** The key of its first call's label, or else of its history. */
    id: contentId("id").primaryKey(),
    beganAt: instant("began_at").notNull(),
    lastAt: instant("last_at").notNull(),
    profileId: contentId("profile_id").notNull(),
    sourceId: contentId("source_id").notNull(),
    turns: integer("turns").notNull(),
    longestPauseMs: integer("longest_pause_ms").notNull(),
    replayedBlocks: integer("replayed_blocks").notNull(),
    unknownOriginBlocks: integer("unknown_origin_blocks").notNull(),
    timeEstimated: boolean("time_estimated"),
    account: text("account").notNull(),
    /** Null unless it was handed over between accounts. */
    otherAccounts: text("other_accounts").array(),
    label: text("label"),
    firstCallId: text("first_call_id").notNull(),
    /** A count that is 0 is null, which takes no space. */
    ...columnsNamed(COUNTS, (name) => integer(name)),
    /** The calls that a list opens it on. See `notable` in domain/conversations/follow.ts. */
    faultAt: instant("fault_at"),
    hiddenAt: instant("hidden_at"),
    faultCallId: text("fault_call_id"),
    hiddenCallId: text("hidden_call_id"),
    /** Null unless several services took turns in it. Times are Unix milliseconds. */
    serviceTurns: jsonb("service_turns").$type<{ service: string; first: number; last: number }[]>(),
  },
  (table) => [
    index("conversations_by_beginning").on(table.beganAt),
    index("conversations_by_last_call").on(table.lastAt),
    index("conversations_by_profile").on(table.profileId),
    index("conversations_by_account").on(table.account),
    index("conversations_shared").on(table.lastAt).where(sql`other_accounts is not null`),
    index("conversations_across_services").on(table.lastAt, table.beganAt).where(sql`service_turns is not null`),
  ],
);

/** Leads from a history's id, or from the digest of a label, to a conversation that has another id. */
export const conversationKeys = pgTable(
  "conversation_keys",
  {
    key: contentId("key").primaryKey(),
    conversationId: contentId("conversation_id").notNull(),
    /** These three are null for a history. */
    environment: text("environment"),
    account: text("account"),
    label: text("label"),
  },
  (table) => [index("conversation_keys_by_conversation").on(table.conversationId)],
);

/** What a running conversation's next call is added to. It can be made anew, so the table is unlogged. */
export const runningConversations = pgTable("running_conversations", {
  conversationId: contentId("conversation_id").primaryKey(),
  savedAt: instant("saved_at").notNull(),
  /** When it was last made from all its calls. */
  remadeAt: instant("remade_at").notNull(),
  /** JSON. See domain/conversations/running.ts. */
  conversation: text("conversation").notNull(),
});

export const conversationProfiles = pgTable("conversation_profiles", {
  id: contentId("id").primaryKey(),
  services: text("services").array().notNull(),
  profile: json("profile").$type<Profile>().notNull(),
});

/** How many conversations of a profile began, and had their last call, in an hour or a day. */
export const conversationTotals = pgTable(
  "conversation_totals",
  {
    time: instant("time").notNull(),
    profileId: contentId("profile_id").notNull(),
    /** Of those that began. */
    replayedBlocks: large("replayed_blocks").notNull(),
    unknownOriginBlocks: large("unknown_origin_blocks").notNull(),
    began: integer("began").notNull(),
    ended: integer("ended").notNull(),
    grain: text("grain").$type<"hour" | "day">().notNull(),
  },
  (table) => [primaryKey({ name: "conversation_totals_pkey", columns: [table.grain, table.time, table.profileId] })],
);

/** The same for each day on which a conversation of an account began or had its last call. */
export const accountTotals = pgTable(
  "account_totals",
  {
    time: instant("time").notNull(),
    account: text("account").notNull(),
    /** Null until the day is over. See db/conversations/account-totals.ts. */
    packed: bytes("packed"),
  },
  (table) => [
    primaryKey({ name: "account_totals_pkey", columns: [table.account, table.time] }),
    index("account_totals_empty").on(table.time).where(sql`packed is null`),
  ],
);

/** A row of some of a conversation's calls. `number` is the first one's place among them all. */
const ofCalls = () => ({
  conversationId: contentId("conversation_id").notNull(),
  sourceId: contentId("source_id").notNull(),
  number: integer("number").notNull(),
  account: text("account").notNull(),
});

/** A row for each group of them. See domain/conversations/faults.ts, and db/conversations/faulty-calls.ts for `calls`. */
export const faultyCalls = pgTable(
  "faulty_calls",
  {
    hour: instant("hour").notNull(),
    /** Those that any of them has. */
    faults: large("faults").notNull(),
    arrivedAt: instant("arrived_at"),
    ...ofCalls(),
    calls: large("calls").array().notNull(),
  },
  (table) => [
    primaryKey({ name: "faulty_calls_pkey", columns: [table.conversationId, table.number] }),
    index("faulty_calls_by_hour").on(table.hour),
  ],
);

/** An index stores each hour once, and so is a quarter of the size of one on the time. */
export const LAST_HOUR = sql`date_bin('1 hour', last_at, 'epoch')`;

/** `time` is that of a run's first call. */
export const silentRuns = pgTable(
  "silent_runs",
  {
    time: instant("time").notNull(),
    lastAt: instant("last_at").notNull(),
    durationMs: large("duration_ms").notNull(),
    calls: integer("calls").notNull(),
    hiddenUpdates: integer("hidden_updates").notNull(),
    ...ofCalls(),
    firstCallId: text("first_call_id").notNull(),
  },
  (table) => [
    primaryKey({ name: "silent_runs_pkey", columns: [table.conversationId, table.number] }),
    index("silent_runs_by_length").on(table.calls, table.durationMs),
    index("silent_runs_by_last_hour").on(LAST_HOUR),
  ],
);
