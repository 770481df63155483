import { sql } from "drizzle-orm";
import {
  bigint,
  bigserial,
  boolean,
  index,
  integer,
  json,
  pgTable,
  pgView,
  primaryKey,
  smallint,
  text,
} from "drizzle-orm/pg-core";
import type { Cause, Outcome } from "@/domain/causes/causes";
import { FINDING_COUNTERS } from "@/domain/metrics/counters";
import { Partitioning } from "../retention/partitions";
import { SOURCE_LABELS } from "./calls";
import { bytes, columnsNamed, contentId, instant } from "./columns";

const serial = (name: string) => bigint(name, { mode: "number" });

/** Outlines that await diagnosis, written in the same transaction as their calls. See db/diagnosis/queue.ts. */
export const diagnosisQueue = pgTable(
  "diagnosis_queue",
  {
    ordinal: bigserial("ordinal", { mode: "number" }).notNull(),
    queuedAt: instant("queued_at").notNull().defaultNow(),
    callTime: instant("call_time").notNull(),
    tag: integer("tag"),
    /** What diagnosing it may take, in bytes. */
    weight: integer("weight").notNull(),
    shard: smallint("shard").notNull(),
    /** An earlier release has judged the call, and that finding stands. */
    keepsFinding: boolean("keeps_finding"),
    callId: text("call_id").notNull(),
    arrival: text("arrival").notNull(),
  },
  (table) => [
    index("diagnosis_queue_in_order").on(table.shard, table.ordinal),
    index("diagnosis_queue_by_call").on(table.callTime),
  ],
);

/** One row, by which a replica sees whether others have changed anything while it worked on a batch. */
export const diagnosisChanges = pgTable("diagnosis_changes", {
  id: boolean("id").primaryKey(),
  batches: serial("batches").notNull(),
  removals: serial("removals").notNull(),
});

/** Each diagnosed call: its outline as a difference from an earlier one, and its verdict. See db/diagnosis/codec.ts. */
export const outlines = pgTable(
  "outlines",
  {
    callTime: instant("call_time").notNull(),
    lineageId: serial("lineage_id").notNull(),
    sourceId: contentId("source_id").notNull(),
    chain: integer("chain").notNull(),
    tag: integer("tag"),
    listed: serial("listed").array().notNull(),
    unlisted: serial("unlisted").array(),
    callId: text("call_id").notNull(),
    record: bytes("record").notNull(),
    lines: bytes("lines").notNull(),
  },
  (table) => [
    // An index on time is a third of a primary key's size, and no key is needed: the queue gives each call once.
    // The predicate, always true, hides the index from queries that name a time only to prune partitions.
    index("outlines_of_call").on(table.callTime).where(sql`call_id is not null`),
    index("outlines_of_lineage").on(table.lineageId),
    index("outlines_of_chain").on(table.chain),
    // A pending list would be read in full by every look-up.
    index("outlines_listed").using("gin", table.listed).with({ fastupdate: "off" }),
  ],
);
export const outlinesPartitioning = new Partitioning(outlines.callTime, "day");

/** Calls that continue one another's history, with their forks and retries. */
export const lineages = pgTable(
  "lineages",
  {
    id: serial("id").primaryKey(),
    startedAt: instant("started_at").notNull(),
    lastAt: instant("last_at").notNull(),
    /** Of the first call, like `account`. */
    sourceId: contentId("source_id").notNull(),
    calls: integer("calls").notNull(),
    replayedBlocks: integer("replayed_blocks").notNull(),
    unknownOriginBlocks: integer("unknown_origin_blocks").notNull(),
    account: text("account").notNull(),
    firstCallId: text("first_call_id").notNull(),
    /** A conversation label that one of its calls has. The calls without one take it. */
    label: text("label"),
    /** How many of its calls hint that thinking is removed on the way, and the latest of them. Null if none does. */
    hintCalls: integer("hint_calls"),
    hintTime: instant("hint_time"),
    hintCallId: text("hint_call_id"),
    hintThinkingTokens: integer("hint_thinking_tokens"),
    hintInputGrowth: integer("hint_input_growth"),
    lastCallId: text("last_call_id").notNull(),
    staleBlocks: integer("stale_blocks").notNull(),
    /** The number of the batch that last changed it, by which a replica sees that it was overtaken. */
    batch: serial("batch").notNull(),
  },
  (table) => [index("lineages_by_hint").on(table.hintTime).where(sql`hint_time is not null`)],
);

/** What the diagnosis found in a call. A late event can revise it, so it is counted at query time. */
export const findings = pgTable(
  "findings",
  {
    time: instant("time").notNull(),
    callId: text("call_id").notNull(),
    sourceId: contentId("source_id").notNull(),
    account: text("account").notNull(),
    /** The call's label, or else its lineage's, or else the id of that lineage's first call. */
    conversation: text("conversation").notNull(),
    ...columnsNamed(FINDING_COUNTERS, (name) => integer(name)),
    cause: text("cause").$type<Cause>().notNull(),
    path: text("path"),
    /** The path again, where it lies in `system` or `tools`. With the environment, service and cause it names a row of causes. */
    place: text("place"),
    outcome: text("outcome").$type<Outcome>().notNull(),
    lineageId: serial("lineage_id").notNull(),
    conversationStartedAt: instant("conversation_started_at").notNull(),
    /** The call that the cause was found against. Null where it was never seen, or has been erased. */
    originTime: instant("origin_time"),
    originCallId: text("origin_call_id"),
    /** Where this differs from the call's own release, the break comes once, with a deploy. */
    originRelease: text("origin_release"),
    foundAt: instant("found_at").notNull().defaultNow(),
    /** Where this differs from the call's own service, the conversation was handed over. Null in rows of 0.1.0. */
    originService: text("origin_service"),
    /** The rest are set when its conversation takes it in. See db/cost/stored-cost.ts. */
    conversationId: contentId("conversation_id"),
    cost: json("cost"),
    ...columnsNamed(["rewritten_5m", "rewritten_1h", "thinking"], (name) => bigint(name, { mode: "number" })),
  },
  (table) => [
    primaryKey({ columns: [table.callId, table.time] }),
    index("findings_by_time").on(table.time),
    index("findings_by_lineage").on(table.lineageId),
    index("findings_by_cause").on(table.sourceId, table.cause, table.place, table.time),
  ],
);

/** For hand-written SQL: every column of `findings`, with its labels. */
export const labelledFindings = pgView("labelled_findings", {}).as(
  sql`select findings.*, ${SOURCE_LABELS} from findings
    join sources on sources.id = source_id`,
);
