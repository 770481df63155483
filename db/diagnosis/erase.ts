/** Erases some calls from the diagnosis. What others sent stays whole, though it may be stored as a difference from those. */

import { type SQL, sql } from "drizzle-orm";
import { type Arrival, admit } from "@/diagnosis/calls/arrival";
import { type Call, type Pointer, pointerOf } from "@/diagnosis/calls/call";
import { differenceBetween, wholeDifference } from "@/diagnosis/calls/compress";
import { KnownCalls } from "@/diagnosis/calls/known-calls";
import { outlineOf } from "@/diagnosis/calls/lines";
import { recount } from "@/diagnosis/diagnose";
import { type Executor, rows } from "../client";
import { numberList } from "../sql/lists";
import { epochMs } from "../sql/time";
import { lockForRemoval } from "./lock";
import { readOutlines, updateOutlines } from "./outlines";
import { readQueued, weighed } from "./queue";
import { type Erased, isErased, isInDay } from "./removal";
import { saveDiagnosis } from "./save";
import { StoredCalls } from "./store";

/** So many lineages are read at a time. */
const LOT = 100;

const erasedCalls = (erased: Erased): SQL => sql`(select id, time from calls where ${isErased(erased)}) as erased`;

/** A condition on a table with `call_id`, given the name of its column for the call's time. */
const isErasedCall = (erased: Erased, time = "call_time"): SQL =>
  sql`exists (select from calls as erased where erased.id = call_id and erased.time = ${sql.raw(time)} and ${isErased(erased)})`;

function* inLots<Item>(items: Item[]): Generator<Item[]> {
  for (let at = 0; at < items.length; at += LOT) yield items.slice(at, at + LOT);
}

/** Makes whole the queued outlines of others that build on an erased one. */
async function freeQueued(tx: Executor, erased: Erased): Promise<void> {
  const dependents = await rows<{ shard: number; ordinal: number }>(
    tx,
    sql`with erased as materialized (select id, ${epochMs("time")} as time from ${erasedCalls(erased)}),
      others as materialized (
        select shard, ordinal, arrival::json->'outline'->'base' as base from diagnosis_queue where not ${isErasedCall(erased)})
      select shard, ordinal::float8 from others join erased on id = base->>'id' and time = (base->>'time')::float8`,
  );
  for (const dependent of dependents) {
    const queued = (await readQueued(tx, [dependent])).map(({ arrival }): Arrival => JSON.parse(arrival));
    const byRef = new Map(queued.map((arrival) => [pointerOf(arrival).ref, arrival]));
    const chain: Arrival[] = [];
    for (let next = queued.at(-1); next; next = next.outline.base && byRef.get(pointerOf(next.outline.base).ref)) {
      chain.unshift(next);
    }
    const known = new KnownCalls(new StoredCalls(tx));
    await admit(known, chain);
    const arrival = chain.at(-1) as Arrival;
    const call = known.get(pointerOf(arrival));
    if (!call) continue;
    const { json, weight } = weighed({
      ...arrival,
      outline: { ...(await outlineOf(known, call)), tag: arrival.outline.tag },
    });
    await tx.execute(sql`update diagnosis_queue set arrival = ${json}, weight = ${weight}
      where shard = ${dependent.shard} and ordinal = ${dependent.ordinal}`);
  }
}

/** Stores each outline that builds on an erased one as its difference from the nearest that stays. */
async function freeStored(tx: Executor, erased: Erased, chains: number[]): Promise<void> {
  const inChains = sql`chain = any(${numberList(chains)}::int[])`;
  const kept = await readOutlines(tx, sql`where ${inChains} and not ${isErasedCall(erased)}`, true);
  const known = new KnownCalls(new StoredCalls(tx));
  known.addStored(kept);
  const stays = new Set(kept.map(({ ref }) => ref));
  const isGone = (pointer: Pointer | undefined): boolean => pointer !== undefined && !stays.has(pointer.ref);

  const freed: [Call, Call["lines"]][] = [];
  for (const call of kept.filter(({ lines }) => isGone(lines.base))) {
    const outline = await outlineOf(known, call);
    await known.loadChain(call);
    let base = known.get(call.lines.base);
    while (isGone(base)) base = known.get(base?.lines.base);
    const difference = base ? differenceBetween(outline, await outlineOf(known, base)) : wholeDifference(outline);
    freed.push([call, { ...call.lines, base, difference }]);
  }
  for (const [call, lines] of freed) call.lines = lines;
  await updateOutlines(
    tx,
    freed.map(([call]) => call),
  );
}

/** The lineages that lose a call, and the chains that hold both erased outlines and others. */
async function findTouched(tx: Executor, erased: Erased): Promise<{ lineages: number[]; sharedChains: number[] }> {
  const [found] = await rows<{ lineages: number[]; chains: number[] }>(
    tx,
    sql`select coalesce(json_agg(distinct lineage_id), '[]') as lineages, coalesce(json_agg(distinct chain), '[]') as chains
      from outlines join ${erasedCalls(erased)} on id = call_id and time = call_time`,
  );
  const shared = await rows<{ chain: number }>(
    tx,
    sql`select distinct chain from outlines where chain = any(${numberList(found?.chains ?? [])}::int[]) and not ${isErasedCall(erased)}`,
  );
  // A lineage can outlive the outline of the call that it is named after.
  const named = await rows<{ id: number }>(
    tx,
    sql`with erased as materialized (select * from ${erasedCalls(erased)})
      select id::float8 from lineages where account = ${erased.account}
        and (${erased.user === undefined && erased.day === undefined} or (first_call_id, started_at) in (select * from erased))`,
  );
  return {
    lineages: [...new Set([...(found?.lineages ?? []), ...named.map(({ id }) => id)])],
    sharedChains: shared.map(({ chain }) => chain),
  };
}

async function eraseFindings(tx: Executor, erased: Erased): Promise<void> {
  const isOwn = erased.user === undefined ? sql`true` : isErasedCall(erased, "findings.time");
  await tx.execute(sql`delete from findings where account = ${erased.account} and ${isInDay(erased.day)} and ${isOwn}`);
  await tx.execute(sql`with erased as materialized (select * from ${erasedCalls(erased)})
    update findings set origin_time = null, origin_call_id = null from erased
    where origin_call_id = erased.id and origin_time = erased.time`);
}

/** Deletes the lineages that have no calls left, and names the others after those that remain. */
async function recountLineages(tx: Executor, touched: number[], batch: number): Promise<void> {
  const ids = numberList(touched);
  const left = await rows<{ id: number }>(
    tx,
    sql`select distinct lineage_id::float8 as id from outlines where lineage_id = any(${ids})`,
  );
  const remaining = left.map(({ id }) => id);
  await tx.execute(sql`delete from lineages where id = any(${ids}) and id <> all(${numberList(remaining)})`);
  for (const lot of inLots(remaining)) {
    const known = new KnownCalls(new StoredCalls(tx));
    const lineages = await Promise.all(lot.map((id) => recount(known, id)));
    await saveDiagnosis(tx, { diagnosed: [], lineages, unreadable: [] }, batch);
  }
}

/** Run it before the calls themselves are deleted. */
export async function eraseDiagnosis(tx: Executor, erased: Erased): Promise<void> {
  const { batches } = await lockForRemoval(tx);
  await freeQueued(tx, erased);
  const { lineages, sharedChains } = await findTouched(tx, erased);
  for (const chains of inLots(sharedChains)) await freeStored(tx, erased, chains);
  for (const table of ["diagnosis_queue", "outlines"]) {
    await tx.execute(sql`delete from ${sql.identifier(table)} using calls
      where id = call_id and time = call_time and ${isErased(erased)}`);
  }
  await eraseFindings(tx, erased);
  await recountLineages(tx, lineages, batches);
}
