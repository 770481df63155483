import { sql } from "drizzle-orm";
import { arrivalAt, type NewCall, newCall } from "@/db/calls/new-call";
import { storeCalls } from "@/db/calls/store-calls";
import type { Database } from "@/db/client";
import { numberList, textList } from "@/db/sql/lists";
import { diagnoseQueued } from "@/diagnosis/worker";
import type { AlertGroup } from "@/domain/alerts/alert";
import type { CallRecord } from "@/domain/calls/record";
import { toIso } from "@/domain/time";
import { type ParsedEvent, parseEvent } from "@/ingest/parse-event";
import { entry } from "../../support/events";
import "../../support/secret";
import { type Choice, type Row, rowsOf } from "./rows";
import type { Conversation } from "./traffic";

// The simulated calls have fixed dates, and a range past their retention would be widened to whole days.
process.env.BINDWATCH_RETAIN_CALLS_DAYS = "3650";

const BATCH = 5000;
const STARTS_AT_ONCE = 100_000;

const HEALTHY = { input_transformations: [] };
const FAULTS = {
  prefix_dropped_calls: { input_transformations: [entry()] },
  prefix_allowed_calls: { input_transformations: [entry("thinking_mismatch_allowed")] },
  prefix_rejected_calls: { status: 400, error: { kind: "prefix_binding" } },
  signature_error_calls: { status: 400, error: { kind: "signature" } },
};

const parsed = new WeakMap<AlertGroup, Map<Row["fault"], CallRecord>>();

/** Parsed once for all the calls that differ only in their id, time and conversation. */
function recordOf({ group, fault }: Pick<Row, "group" | "fault">): CallRecord {
  const known = parsed.get(group) ?? new Map();
  if (!known.has(fault)) {
    const event = {
      id: "msg",
      time: Date.now(),
      model: "claude-fable-5-1",
      ...group,
      ...(fault ? FAULTS[fault] : HEALTHY),
    };
    parsed.set(group, known.set(fault, (parseEvent(event) as ParsedEvent).call));
  }
  return known.get(fault);
}

/** Ids that rise are the cheapest to index. */
let lastId = 1e12;

function toCall(row: Row): NewCall {
  const { time, weight, conversation, arrival } = row;
  const record = recordOf(row);
  const counts = { ...record.counts };
  for (const name in counts) counts[name] *= weight;
  const call = { ...record, id: `msg_${++lastId}`, time: toIso(time), conversation, counts };
  return newCall({ call }, arrival === undefined ? undefined : arrivalAt(arrival));
}

/** Following millions of healthy conversations would take hours, so their rows get just what a rule reads. */
async function storeStarts(db: Database, starts: Pick<Row, "group" | "time">[]) {
  const groups = [...new Set(starts.map(({ group }) => group))];
  const places = new Map(groups.map((group, index) => [group, index + 1]));
  const labelled = groups.map((group) => newCall({ call: recordOf({ group }) }));
  await db.execute(sql`
    insert into conversations (id, began_at, last_at, source_id, account, turns,
      profile_id, longest_pause_ms, replayed_blocks, unknown_origin_blocks, first_call_id)
    select ${lastId}::bigint + number, time, time, source_id, account, 1, 0, 0, 0, 0, ''
    from unnest(${numberList(starts.map(({ time }) => time))}, ${numberList(starts.map(({ group }) => places.get(group) as number))})
        with ordinality as start(ms, place, number)
      join unnest(${numberList(labelled.map(({ source }) => source.id))}, ${textList(labelled.map(({ account }) => account))})
        with ordinality as labels(source_id, account, place) using (place),
      to_timestamp(ms / 1000::float8) as time`);
  lastId += starts.length;
}

function* batches<Item>(all: Item[], size: number) {
  for (let start = 0; start < all.length; start += size) yield all.slice(start, start + size);
}

/** Stores simulated calls as ingest does, and lets the background work catch up. */
export async function storeTraffic(db: Database, all: readonly Conversation[], choice: Choice = {}) {
  const { calls, starts } = rowsOf(all, choice);
  for (const batch of batches(calls, BATCH)) await storeCalls(db, batch.map(toCall));
  await diagnoseQueued(db);
  for (const batch of batches(starts, STARTS_AT_ONCE)) await storeStarts(db, batch);
  if (calls.length < BATCH / 5) return;
  await db.transaction(async (tx) => {
    await tx.execute(sql`set local default_statistics_target = 2`);
    await tx.execute(sql`analyze calls, sources, call_settings, conversations, faulty_calls`);
  });
}
