import { type SQL, sql } from "drizzle-orm";
import { ROLLUP_COUNTERS } from "@/domain/metrics/counters";
import { toIso } from "@/domain/time";
import { type Database, preparedRows, rows } from "../client";
import { SHARD_OF_CALL } from "../diagnosis/queue";
import { ensurePartitions } from "../partitions";
import { ROLLUPS, type Rollup } from "../rollups";
import { callsPartitioning } from "../schema/calls";
import { rollupPartitionings } from "../schema/rollups";
import { epochMs } from "../sql-time";
import type { Shared } from "./content-ids";
import type { NewCall } from "./new-call";
import { RECORD_COLUMNS, recordsAsTable } from "./record-text";

function toJson(values: Shared[]): string {
  const byId = new Map(values.map(({ id, json }) => [id, json]));
  return `[${[...byId].map(([id, json]) => `{"id":${id},"value":${json}}`).join()}]`;
}

// The steps of the statement that stores a batch. Its text never changes, so that Postgres plans it once.
// Every insert is sorted by its key, so that concurrent batches take their locks in one order and cannot deadlock.

const COUNTER_SUMS = ROLLUP_COUNTERS.map((name) => `sum(${name})::bigint as ${name}`).join();

/** A call that is known by its id alone is new only if it is the first to claim that id. */
const claimed = (claims: object[]): SQL => sql`claims as (
  select * from json_populate_recordset(null::estimated_ids, ${JSON.stringify(claims)}::json)),
claimed as (
  insert into estimated_ids select * from claims order by id
  on conflict do nothing
  returning id)`;

const byKey = (a: NewCall, b: NewCall): number => (a.id === b.id ? a.time - b.time : a.id < b.id ? -1 : 1);

/** Only the calls that are new come out of this step, so a duplicate adds nothing in the later ones. */
const inserted = (calls: NewCall[]): SQL => sql`inserted as (
  insert into calls (${RECORD_COLUMNS})
  select * from ${recordsAsTable(calls.toSorted(byKey).map(({ record }) => record))} as incoming
  where case when id in (select id from claims) then id in (select id from claimed)
    else (select true from estimated_ids where estimated_ids.id = incoming.id) is null end
  on conflict do nothing
  returning id, time, source_id, settings_id, account, conversation, ${sql.raw(ROLLUP_COUNTERS.join())})`;

/** The labels come from the batch, since a statement cannot read the rows that it adds to `sources`. */
const batchSources = (sources: Shared[]): SQL => sql`batch_sources as materialized (
  select id as source_id, value->>0 as environment, value->>1 as service, value->>2 as release,
    value->>3 as route, value->>4 as model
  from json_to_recordset(${toJson(sources)}::json) as source(id bigint, value json))`;

/** Sums the new calls once by the hour, the finest grain, so that each rollup sorts few rows. */
const LABELLED = sql`labelled as (
  select * from batch_sources join (
    select source_id, account, min(time) as time, ${sql.raw(COUNTER_SUMS)}
    from inserted
    group by source_id, account, date_bin('1 hour', time, 'epoch')) as by_hour using (source_id))`;

/** A late call can move a source's `first_seen` back, and with it the date of its release. */
const ADD_SOURCES = sql`add_sources as (
  insert into sources (id, environment, service, release, route, model, first_seen)
  select source_id, environment, service, release, route, model, min(time)
  from labelled group by 1, 2, 3, 4, 5, 6 order by 1
  on conflict (id) do update set first_seen = excluded.first_seen where excluded.first_seen < sources.first_seen)`;

/** Calls share few combinations of settings, so each is stored once. */
const addSettings = (settings: Shared[]): SQL => sql`add_settings as (
  insert into call_settings (id, settings)
  select id, value from json_to_recordset(${toJson(settings)}::json) as setting(id bigint, value json)
  where id in (select settings_id from inserted) order by id
  on conflict do nothing)`;

/** Outlines are queued together with their calls, so a crash cannot leave a call undiagnosed. */
function addOutlines(outlined: NewCall[]): SQL {
  const keys = JSON.stringify(outlined.map(({ id, time }) => ({ id, time: toIso(time) })));
  // JSON holds no line feed, so the outlines need no escaping.
  const outlines = outlined.map(({ outline }) => outline).join("\n");
  return sql`add_outlines as (
  insert into diagnosis_queue (call_time, call_id, outline, bytes, shard)
  select time, id, outline::json, octet_length(outline), ${SHARD_OF_CALL}
  from rows from (json_to_recordset(${keys}::json) as (id text, time timestamptz), unnest(string_to_array(${outlines}, chr(10))))
    as queued(id, time, outline)
  join inserted using (id, time) order by time, id)`;
}

function addToRollup({ table, grain, keys }: Rollup): string {
  const key = ["time", ...keys];
  const positions = key.map((_, index) => index + 1).join();
  const add = (name: string): string => `${name} = coalesce(r.${name} + excluded.${name}, r.${name}, excluded.${name})`;
  return `add_${table} as (
    insert into ${table} as r (${key}, ${ROLLUP_COUNTERS})
    select date_trunc('${grain}', time, 'UTC'), ${keys}, ${COUNTER_SUMS}
    from labelled group by ${positions} order by ${positions}
    on conflict (${key}) do update set ${ROLLUP_COUNTERS.map(add)})`;
}

/** The steps of a statement that add the calls in its step `labelled` to every rollup. */
export const ADD_TO_ROLLUPS: SQL = sql.raw(ROLLUPS.map(addToRollup).join());

async function storedIds(db: Database, ids: string[]): Promise<Set<string>> {
  if (ids.length === 0) return new Set();
  const found = await rows<{ id: string }>(db, sql`select id from calls where id = any(${sql.param(ids)}::text[])`);
  return new Set(found.map(({ id }) => id));
}

const keyOf = ({ id, time }: Pick<NewCall, "id" | "time">): string => `${time} ${id}`;

/** The first of each set of duplicates within the batch, less the calls known by an id that is stored already. */
async function candidatesIn(db: Database, batch: readonly NewCall[]): Promise<NewCall[]> {
  const ids = batch.filter(({ isKnownById }) => isKnownById).map(({ id }) => id);
  const seenIds = await storedIds(db, ids);
  const claimedIds = new Set<string>();
  const seenKeys = new Set<string>();
  return batch.filter((call) => {
    const key = keyOf(call);
    if (seenKeys.has(key) || (call.isKnownById ? seenIds : claimedIds).has(call.id)) return false;
    seenKeys.add(key);
    seenIds.add(call.id);
    if (call.isKnownById) claimedIds.add(call.id);
    return true;
  });
}

/** Stores calls, their rollups and their outlines in one statement. Gives those that were not duplicates. */
export async function storeCalls(db: Database, batch: readonly NewCall[]): Promise<Set<NewCall>> {
  const calls = await candidatesIn(db, batch);
  if (calls.length === 0) return new Set();
  const claims = calls
    .filter(({ isKnownById }) => isKnownById)
    .map(({ id, time, account, isTimeKnown }) => ({ id, time: toIso(time), account, time_known: isTimeKnown }));
  await ensurePartitions(
    db,
    [callsPartitioning, ...rollupPartitionings],
    calls.map(({ time }) => time),
  );

  // The new calls are listed only if some were not.
  const [some] = await preparedRows<{ keys: Pick<NewCall, "id" | "time">[] }>(
    db,
    sql`with ${claimed(claims)}, ${inserted(calls)}, ${batchSources(calls.map(({ source }) => source))}, ${LABELLED},
        ${ADD_SOURCES}, ${addSettings(calls.map(({ settings }) => settings))},
        ${addOutlines(calls.filter(({ outline }) => outline))}, ${ADD_TO_ROLLUPS}
      select (select coalesce(json_agg(json_build_object('id', id, 'time', ${epochMs("time")})), '[]') from inserted) as keys
      where (select count(*) from inserted) < ${calls.length}`,
  );
  if (!some) return new Set(calls);
  const stored = new Set(some.keys.map(keyOf));
  return new Set(calls.filter((call) => stored.has(keyOf(call))));
}
