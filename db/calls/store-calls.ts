import { type SQL, sql } from "drizzle-orm";
import { ROLLUP_COUNTERS } from "@/domain/metrics/counters";
import { toIso } from "@/domain/time";
import { type Database, preparedRows, rows } from "../client";
import { QUEUE_LABELLED_CALLS } from "../conversations/queue";
import { placeInQueue } from "../diagnosis/bases";
import { digestKeyer } from "../diagnosis/keyed-digests";
import { asQueueRows, type Enqueued, QUEUE_COLUMNS } from "../diagnosis/queue";
import { ADD_OFF_TIME } from "../health/off-time";
import { ROLLUPS, type Rollup } from "../metrics/rollups";
import { ensurePartitions } from "../retention/partitions";
import { callsPartitioning } from "../schema/calls";
import { rollupPartitionings } from "../schema/rollups";
import { textList } from "../sql/lists";
import { epochMs } from "../sql/time";
import { isAmongCalls } from "./by-key";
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
const inserted = (calls: NewCall[]): SQL => sql`imported as materialized (
  select id from estimated_ids where id = any(${textList(calls.map(({ id }) => id))})),
inserted as (
  insert into calls (${RECORD_COLUMNS})
  select * from ${recordsAsTable(calls.toSorted(byKey).map(({ record }) => record))} as incoming
  where case when id in (select id from claims) then id in (select id from claimed)
    else id not in (select id from imported) end
  on conflict do nothing
  returning id, time, source_id, settings_id, account, conversation, arrived_at, duration_ms,
    ${sql.raw(ROLLUP_COUNTERS.join())})`;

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
const addOutlines = (enqueued: Enqueued[]): SQL => sql`add_outlines as (
  insert into diagnosis_queue (${QUEUE_COLUMNS})
  select ${QUEUE_COLUMNS} from ${asQueueRows(enqueued)} join inserted on (id, time) = (call_id, call_time) order by position)`;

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

/** Leaves out those that the statement would find to be duplicates. */
async function withoutStored(db: Database, calls: NewCall[]): Promise<NewCall[]> {
  const found = await rows<{ id: string; time: number | null }>(
    db,
    sql`select id, ${epochMs("time")} as time from calls where ${isAmongCalls(calls)}
      union all select id, null from estimated_ids where id = any(${textList(calls.map(({ id }) => id))})`,
  );
  const stored = new Set(found.map(({ id, time }) => (time === null ? id : keyOf({ id, time }))));
  return calls.filter((call) => !stored.has(call.id) && !stored.has(keyOf(call)));
}

/** Keys the outlines' digests, and sets aside each new call whose outline builds on one that we do not hold. */
async function withBases(db: Database, candidates: NewCall[]): Promise<[NewCall[], Enqueued[], Set<NewCall>]> {
  const keys = new Set(candidates.map(keyOf));
  // A duplicate's outline is not queued, so nothing can build on it.
  const isChained = candidates.some(({ outlined }) => outlined?.outline.base && keys.has(keyOf(outlined.outline.base)));
  const calls = isChained ? await withoutStored(db, candidates) : candidates;
  const outlined = calls.filter((call) => call.outlined);
  if (outlined.length === 0) return [calls, [], new Set()];
  const keyer = await digestKeyer(db);
  const arrivals = outlined.flatMap(({ outlined: one }) =>
    one ? { ...one, outline: keyer.outline(one.outline) } : [],
  );
  const places = await placeInQueue(db, arrivals);
  const baseless = outlined.filter((_, at) => !places[at]);
  const isBaseless = new Set(baseless);
  return [
    calls.filter((call) => !isBaseless.has(call)),
    places.filter((place) => place !== undefined),
    new Set(isChained || baseless.length === 0 ? baseless : await withoutStored(db, baseless)),
  ];
}

/** A call in neither set is a duplicate. */
export interface Stored {
  stored: Set<NewCall>;
  /** Not stored, since we lack the outline that theirs builds on. */
  baseless: Set<NewCall>;
}

/** Stores calls, their rollups and their outlines in one statement. */
export async function storeCalls(db: Database, batch: readonly NewCall[]): Promise<Stored> {
  const [calls, enqueued, baseless] = await withBases(db, await candidatesIn(db, batch));
  return { stored: await insertCalls(db, calls, enqueued), baseless };
}

async function insertCalls(db: Database, calls: NewCall[], enqueued: Enqueued[]): Promise<Set<NewCall>> {
  if (calls.length === 0) return new Set();
  const claims = calls
    .filter(({ isKnownById }) => isKnownById)
    .map(({ id, time, account, service, isTimeKnown }) => ({
      id,
      time: toIso(time),
      account,
      service,
      time_known: isTimeKnown,
    }));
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
        ${addOutlines(enqueued)}, ${QUEUE_LABELLED_CALLS}, ${ADD_TO_ROLLUPS}, ${ADD_OFF_TIME}
      select (select coalesce(json_agg(json_build_object('id', id, 'time', ${epochMs("time")})), '[]') from inserted) as keys
      where (select count(*) from inserted) < ${calls.length}`,
  );
  if (!some) return new Set(calls);
  const stored = new Set(some.keys.map(keyOf));
  return new Set(calls.filter((call) => stored.has(keyOf(call))));
}
