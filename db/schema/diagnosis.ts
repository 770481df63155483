import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  index,
  integer,
  json,
  pgSequence,
  pgTable,
  pgView,
  primaryKey,
  smallint,
  text,
} from "drizzle-orm/pg-core";
import type { Cause, Outcome } from "@/domain/causes/causes";
import { FINDING_COUNTERS } from "@/domain/metrics/counters";
import { Partitioning } from "../partitions";
import { SOURCE_LABELS } from "./calls";
import { bytes, columnsNamed, contentId, instant } from "./columns";

const serial = (name: string) => bigint(name, { mode: "number" });

/** Outlines that await diagnosis, written in the same transaction as their calls. */
export const diagnosisQueue = pgTable(
  "diagnosis_queue",
  {
    ordinal: serial("ordinal").primaryKey().generatedAlwaysAsIdentity({ name: "diagnosis_queue_position_seq" }),
    queuedAt: instant("queued_at").notNull().defaultNow(),
    callTime: instant("call_time").notNull(),
    callId: text("call_id").notNull(),
    outline: json("outline").notNull(),
    /** See db/diagnosis/queue.ts. */
    shard: smallint("shard").notNull().default(0),
    /** The outline's length before compression. Null in rows of 0.1.0. */
    bytes: integer("bytes"),
  },
  (table) => [index("diagnosis_queue_by_shard").on(table.shard, table.ordinal)],
);

/** One row, by which a replica sees whether others have changed anything while it worked on a batch. */
export const diagnosisChanges = pgTable("diagnosis_changes", {
  id: boolean("id").primaryKey(),
  batches: serial("batches").notNull(),
  removals: serial("removals").notNull(),
});

export const outlineSerials = pgSequence("outline_serials");

/** The outline of each diagnosed call, as its difference from an earlier row of the same day and account. */
export const outlines = pgTable(
  "outlines",
  {
    callTime: instant("call_time").notNull(),
    /** The order of storing. */
    serial: serial("serial").notNull(),
    lineageId: serial("lineage_id").notNull(),
    /** Digests of what the response made, then of what the request replayed and its lineage had not yet met. */
    anchors: serial("anchors").array().notNull(),
    callId: text("call_id").notNull(),
    /** See diagnosis/worker/packing.ts. Only older rows have it here, as JSON. */
    packed: text("packed"),
    /** The same in fewer bytes. See diagnosis/worker/compact.ts. */
    compact: bytes("compact"),
  },
  (table) => [
    // An index on time is a third of a primary key's size, and no key is needed: the queue gives each call once.
    // The predicate, always true, hides the index from queries that name a time only to prune partitions.
    index("outlines_by_call").on(table.callTime).where(sql`call_id is not null`),
    index("outlines_by_lineage").on(table.lineageId),
    // A pending list would be read in full by every look-up.
    index("outlines_by_anchor").using("gin", table.anchors).with({ fastupdate: "off" }),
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
    /** Every attempt that ever joined, so it exceeds the rows in `outlines` once some have expired. */
    calls: integer("calls").notNull(),
    /** How many lines its longest outline has. In rows of 0.1.0 it can be more. */
    size: integer("size").notNull(),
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
    /** The length of its packed outlines as JSON, by `countedBytes`. Null in rows of 0.1.0. */
    bytes: integer("bytes"),
  },
  (table) => [
    index("lineages_by_start").on(table.startedAt),
    index("lineages_by_hint").on(table.hintTime).where(sql`hint_time is not null`),
  ],
);

/** What a running conversation's next call is judged from. A tip can be made anew, so the table is unlogged. */
export const lineageTips = pgTable("lineage_tips", {
  lineageId: serial("lineage_id").primaryKey(),
  /** The tip is out of date unless this equals its lineage's. */
  calls: integer("calls").notNull(),
  /** The time of the oldest call in it. */
  oldestAt: instant("oldest_at").notNull(),
  savedAt: instant("saved_at").notNull().defaultNow(),
  /** See diagnosis/worker/tip.ts. */
  packed: text("packed").notNull(),
});

/** What the diagnosis found in a call. A late event can revise it, so it is counted at query time. */
export const findings = pgTable(
  "findings",
  {
    time: instant("time").notNull(),
    callId: text("call_id").notNull(),
    sourceId: contentId("source_id").notNull(),
    account: text("account").notNull(),
    /** The call's label, or else its `call_links.linked_conversation`. */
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
  },
  (table) => [
    primaryKey({ columns: [table.callId, table.time] }),
    index("findings_by_time").on(table.time),
    index("findings_by_lineage").on(table.lineageId),
    index("findings_by_conversation").on(table.conversation),
    index("findings_by_cause").on(table.sourceId, table.cause, table.place, table.time),
  ],
);

/** For hand-written SQL: every column of `findings`, with its labels. */
export const labelledFindings = pgView("labelled_findings", {}).as(
  sql`select findings.*, ${SOURCE_LABELS} from findings
    join sources on sources.id = source_id`,
);

/** Each diagnosed call's conversation, where the call has no label of its own. Join it on the call's id and time. */
export const callLinks = pgView("call_links", {}).as(
  sql`select call_time, call_id, lineage_id, coalesce(label, first_call_id) as linked_conversation,
    started_at as conversation_started_at from outlines join lineages on lineages.id = lineage_id`,
);
