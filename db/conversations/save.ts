/** Stores conversations, with their keys, totals and the rows of their calls. It runs under the diagnosis's lock. */

import { isDeepStrictEqual } from "node:util";
import { getTableColumns, getTableName, type SQL, sql } from "drizzle-orm";
import type { PgTable } from "drizzle-orm/pg-core";
import { keyOf } from "@/domain/conversations/call";
import { tiesOf } from "@/domain/conversations/group";
import { type Profile, profileOf } from "@/domain/conversations/profile";
import { type Progress, type Running, toRunning, type Undone } from "@/domain/conversations/running";
import { toIso } from "@/domain/time";
import { type Executor, rows } from "../client";
import { COST_COLUMNS, storedCost } from "../cost/stored-cost";
import {
  conversationKeys,
  conversationProfiles,
  conversations,
  faultyCalls,
  runningConversations,
  silentRuns,
} from "../schema/conversations";
import { groupColumns } from "./faulty-calls";
import { among, digestOf, keyOfTie } from "./keys";
import type { StoredCall } from "./read-calls";
import type { Totalled } from "./rows";
import { TOTALLED, toRow, withIsoTimes } from "./rows";
import { updateTotals } from "./update-totals";

export interface Change extends Progress, Running {
  id: string;
  /** The calls that were followed: all of the conversation's, or only its latest. */
  calls: readonly StoredCall[];
  /** When it was last made from all its calls. */
  remadeAt: number;
  /** Set if it went on from a checkpoint. */
  undone?: Undone;
}

export interface Before {
  /** The stored conversations that the changes replace. */
  ids: readonly string[];
  /** The conversation of each key that is known to be stored. */
  owners: ReadonlyMap<string, string>;
  /** Whether their keys and their calls' rows are replaced too, and not added to. */
  isReplaced: boolean;
}

/** Leaves a row alone if nothing in it changed, as when a conversation is made anew. */
async function upsert(tx: Executor, table: PgTable, key: string, values: readonly object[]): Promise<void> {
  if (values.length === 0) return;
  const name = getTableName(table);
  const columns = Object.values(getTableColumns(table));
  const of = (row: string, cast = ""): string =>
    columns.map((column) => `${row}.${column.name}${column.dataType === "json" ? cast : ""}`).join();
  const list = sql.raw(columns.map((column) => column.name).join());
  await tx.execute(sql`insert into ${sql.raw(name)} as old (${list})
    select ${list} from json_populate_recordset(null::${sql.raw(name)}, ${JSON.stringify(values)}::json)
    on conflict (${sql.raw(key)}) do update set ${sql.raw(
      columns
        .filter((column) => !key.split(", ").includes(column.name))
        .map((column) => `${column.name} = excluded.${column.name}`)
        .join(),
    )}
    where ${sql.raw(`(${of("old", "::text")}) is distinct from (${of("excluded", "::text")})`)}`);
}

type CallRow = { conversation_id: string; number: number };

const isOneOf = (keys: readonly CallRow[]): SQL => {
  const names = keys.map(({ conversation_id, number }) => `${conversation_id}:${number}`);
  return sql`conversation_id::text || ':' || number::text = any(${`{${names.join()}}`}::text[])`;
};

async function saveCallRows(
  tx: Executor,
  table: PgTable,
  values: CallRow[],
  undone: CallRow[],
  before: Before,
): Promise<void> {
  if (before.isReplaced && before.ids.length > 0) {
    await tx.execute(
      sql`delete from ${table} where ${among("conversation_id", before.ids)} and not ${isOneOf(values)}`,
    );
  } else if (undone.length > 0) {
    const ids = new Set(undone.map(({ conversation_id }) => conversation_id));
    const first = undone.reduce((least, { number }) => Math.min(least, number), Infinity);
    await tx.execute(
      sql`delete from ${table} where ${among("conversation_id", ids)} and number >= ${first} and ${isOneOf(undone)}`,
    );
  }
  await upsert(tx, table, "conversation_id, number", values);
}

function undoneIn(changes: readonly Change[], kind: keyof Undone): CallRow[] {
  return changes.flatMap(({ id, undone }) => undone?.[kind].map((number) => ({ conversation_id: id, number })) ?? []);
}

function faultRows({ id, faults }: Change): CallRow[] {
  return [...faults].map(([number, group]) => ({ conversation_id: id, number, ...groupColumns(group) }));
}

function runRows({ id, runs }: Change): CallRow[] {
  return [...runs].map(([number, { first, last, calls, hidden_updates, duration_ms, sourceId, account }]) => ({
    conversation_id: id,
    number,
    time: first.time,
    first_call_id: first.id,
    last_at: last.time,
    source_id: sourceId,
    account,
    calls,
    hidden_updates,
    duration_ms,
  }));
}

async function saveKeys(tx: Executor, changes: readonly Change[], { ids, owners, isReplaced }: Before): Promise<void> {
  const keys = new Map<string, { key: string; conversation_id: string }>();
  for (const { id, calls } of changes) {
    for (const [key, tie] of calls.flatMap(tiesOf).map((tie) => [keyOfTie(tie), tie] as const)) {
      if (key !== id && !keys.has(key))
        keys.set(key, { key, conversation_id: id, ...(typeof tie === "object" && tie) });
    }
  }
  if (isReplaced && ids.length > 0) {
    await tx.execute(
      sql`delete from conversation_keys where ${among("conversation_id", ids)} and not ${among("key", keys.keys())}`,
    );
  }
  const moved = [...keys.values()].filter(({ key, conversation_id }) => owners.get(key) !== conversation_id);
  await upsert(tx, conversationKeys, "key", moved);
}

/** Each finding names its conversation, and keeps what it cost. A retry adds to the cost of an earlier call's. */
async function markFindings(tx: Executor, changes: readonly Change[]): Promise<void> {
  const marks = changes.flatMap(({ id, calls, charged }) => {
    const found = calls.filter(({ finding }) => finding);
    const findings = new Map(found.map((call) => [keyOf(call), call.finding]));
    const costs = new Map(charged.map((each) => [keyOf(each), storedCost(each.charges)]));
    return [...found, ...charged.filter((each) => !findings.has(keyOf(each)))].flatMap((call) => {
      const { conversationId, cost: stored = storedCost() } = findings.get(keyOf(call)) ?? {};
      const cost = costs.get(keyOf(call)) ?? stored;
      const isSame = conversationId === id && isDeepStrictEqual(cost, stored);
      return isSame ? [] : { call_id: call.id, time: toIso(call.time), conversation_id: id, ...cost };
    });
  });
  if (marks.length === 0) return;
  const columns = ["conversation_id", ...COST_COLUMNS];
  await tx.execute(sql`with marks as materialized (
      select call_id, time, ${sql.raw(columns.join())} from json_populate_recordset(null::findings, ${JSON.stringify(marks)}::json))
    update findings set ${sql.raw(columns.map((name) => `${name} = marks.${name}`).join())} from marks
    where findings.call_id = any(${sql.param(marks.map(({ call_id }) => call_id))}::text[])
      and findings.call_id = marks.call_id and findings.time = marks.time`);
}

async function saveRows(tx: Executor, changes: readonly Change[], ids: readonly string[]): Promise<void> {
  const profiles = new Map<string, Profile>();
  const idsOfProfiles = new Map<string, string>();
  const now = changes.map(({ id, conversation }) => {
    const profile = profileOf(conversation);
    const text = JSON.stringify(profile);
    const profileId = idsOfProfiles.get(text) ?? digestOf(text);
    idsOfProfiles.set(text, profileId);
    profiles.set(profileId, profile);
    return toRow(id, profileId, conversation);
  });
  const old =
    ids.length > 0
      ? await rows<Totalled>(tx, sql`select ${TOTALLED} from conversations where ${among("id", ids)}`)
      : [];
  for (const { profile_id } of old) profiles.delete(profile_id);
  const added = [...profiles].map(([id, profile]) => ({
    ...{ id, profile },
    services: [...new Set(profile.sources.map(({ service }) => service))],
  }));
  await upsert(tx, conversationProfiles, "id", added);
  await upsert(tx, conversations, "id", now.map(withIsoTimes));
  await updateTotals(tx, old, now);
}

export async function saveConversations(tx: Executor, changes: readonly Change[], before: Before): Promise<void> {
  await saveRows(tx, changes, before.ids);
  const kept = new Set(changes.map(({ id }) => id));
  const gone = before.ids.filter((id) => !kept.has(id));
  if (gone.length > 0) {
    await tx.execute(sql`delete from conversations where ${among("id", gone)}`);
    await tx.execute(sql`delete from running_conversations where ${among("conversation_id", gone)}`);
  }
  const savedAt = toIso(Date.now());
  const running = changes.map((change) => ({
    ...{ conversation_id: change.id, saved_at: savedAt, remade_at: toIso(change.remadeAt) },
    conversation: JSON.stringify(toRunning(change, change.checkpoints)),
  }));
  await upsert(tx, runningConversations, "conversation_id", running);
  await saveKeys(tx, changes, before);
  await saveCallRows(tx, faultyCalls, changes.flatMap(faultRows), undoneIn(changes, "faults"), before);
  await saveCallRows(tx, silentRuns, changes.flatMap(runRows), undoneIn(changes, "runs"), before);
  await markFindings(tx, changes);
}
