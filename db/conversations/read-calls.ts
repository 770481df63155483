/** Reads calls as their conversation takes them. Each table is read by itself, a batch at a time, as Citus needs. */

import { type SQL, sql } from "drizzle-orm";
import type { CallSettings } from "@/domain/calls/record";
import {
  type CallFinding,
  type CallMark,
  type ConversationCall,
  inCallOrder,
  keyOf,
  type Source,
} from "@/domain/conversations/call";
import { CONVERSATION_LIMITS, OTHER_REASONS } from "@/domain/conversations/conversation";
import { FAULTS } from "@/domain/conversations/faults";
import { type Label, nameOfTie, type Tie, tiesOf } from "@/domain/conversations/group";
import type { BilledFacts } from "@/domain/cost/ledger";
import type { Counts } from "@/domain/metrics/counters";
import { toIso } from "@/domain/time";
import { isAmongCalls } from "../calls/by-key";
import { readSettings, readSources } from "../calls/sources";
import { unpackBlocks } from "../calls/stored-lists";
import { IS_ONE_TIME } from "../causes/recurring";
import { type Executor, rows } from "../client";
import { STORED_COST, type StoredCost } from "../cost/stored-cost";
import { type CallLink, readLinks } from "../diagnosis/links";
import { isAmong } from "../diagnosis/outlines";
import type { StoredBlock } from "../schema/calls";
import { textList } from "../sql/lists";
import { epochMs } from "../sql/time";

export interface StoredFinding extends CallFinding {
  /** The exact place, also in the messages. */
  exactPath: string | null;
  originCallId: string | null;
  conversationId: string | null;
  cost: StoredCost;
}

export interface StoredCall extends ConversationCall, BilledFacts {
  finding?: StoredFinding;
}

const COUNTERS = [
  ...FAULTS,
  "calls",
  "reporting_calls",
  "outlined_calls",
  "outlined_failed_calls",
  "content_known_calls",
];

/** One JSON array for each call, which is read several times as fast as so many columns. */
const CALL = sql`json_build_array(id, ${epochMs("time")}, source_id::text, settings_id::text, account, conversation,
  status, content, array_to_string(array[${sql.raw(COUNTERS.join())}], ',', ''), duration_ms, details->'cut_off',
  time_estimated, ${epochMs("arrived_at")}, case when other_mismatch_calls is not null then entries::text end,
  input_tokens, output_tokens, thinking_tokens, cache_read_input_tokens, cache_creation_input_tokens,
  cache_creation_1h_input_tokens) as call`;

type Maybe<Values extends unknown[]> = { [At in keyof Values]: Values[At] | null };
type CallRow = [
  id: string,
  time: number,
  sourceId: string,
  settingsId: string,
  account: string,
  label: string | null,
  status: number,
  content: StoredBlock[] | null,
  counters: string,
  ...Maybe<[durationMs: number, cutOff: boolean, estimated: boolean, arrivedAt: number, entries: string]>,
  ...Maybe<[input: number, output: number, thinking: number, read: number, written: number, written1h: number]>,
];

/** Every field is named: after a spread V8 gives each object a shape of its own, and all later steps take twice as long. */
function toCall(row: CallRow, sources: Map<string, Source>, allSettings: Map<string, CallSettings>): StoredCall {
  const [id, time, sourceId, settingsId, account, label, status, content, counters, ...rest] = row;
  const [duration, cutOff, estimated, arrivedAt, entries, input, output, thinking, read, written, written1h] = rest;
  const counts: Counts = {};
  counters.split(",").forEach((value, at) => {
    if (value) counts[COUNTERS[at] as keyof Counts] = Number(value);
  });
  const settings = allSettings.get(settingsId) ?? {};
  return {
    id,
    time,
    sourceId,
    source: sources.get(sourceId) as Source,
    account,
    conversation: label ?? undefined,
    status,
    content: unpackBlocks(content ?? []),
    counts,
    trigger: settings.trigger,
    thinking_type: settings.thinking_type,
    thinking_display: settings.thinking_display,
    prefix_mismatch_behavior: settings.prefix_mismatch_behavior,
    speed: settings.speed,
    inference_geo: settings.inference_geo,
    service_tier: settings.service_tier,
    duration_ms: duration ?? undefined,
    cut_off: cutOff ?? undefined,
    time_estimated: estimated ?? undefined,
    arrivedAt: arrivedAt ?? undefined,
    otherReasons: entries ? OTHER_REASONS.filter((reason) => entries.includes(JSON.stringify(reason))) : undefined,
    input_tokens: input ?? undefined,
    output_tokens: output ?? undefined,
    thinking_tokens: thinking ?? undefined,
    cache_read_input_tokens: read ?? undefined,
    cache_creation_input_tokens: written ?? undefined,
    cache_creation_1h_input_tokens: written1h ?? undefined,
    link: undefined,
    finding: undefined,
  };
}

async function toCalls(db: Executor, found: readonly { call: CallRow }[]): Promise<StoredCall[]> {
  const sources = await readSources(db, new Set(found.map(({ call }) => call[2])));
  const settings = await readSettings(db, new Set(found.map(({ call }) => call[3])));
  return found.map(({ call }) => toCall(call, sources, settings));
}

async function readByKey(db: Executor, keys: readonly CallMark[]): Promise<StoredCall[]> {
  if (keys.length === 0) return [];
  const found = await rows<{ call: CallRow }>(db, sql`select ${CALL} from calls where ${isAmongCalls(keys)}`);
  const wanted = new Set(keys.map(keyOf));
  return (await toCalls(db, found)).filter((call) => wanted.has(keyOf(call)));
}

async function readByLabel(db: Executor, labels: readonly Label[], since?: number): Promise<StoredCall[]> {
  if (labels.length === 0) return [];
  const any = (field: keyof Label): SQL =>
    sql`any(${sql.param([...new Set(labels.map((each) => each[field]))])}::text[])`;
  const named = sql`select * from calls where conversation = ${any("label")} and account || '' = ${any("account")}
    and ${since === undefined ? sql`true` : sql`time >= ${toIso(since)}`}`;
  const most = CONVERSATION_LIMITS.callsOfLabel;
  let found = await rows<{ call: CallRow }>(db, sql`select ${CALL} from (${named}) as named limit ${most + 1}`);
  if (found.length > most) {
    const ranked = sql`select *, row_number() over (partition by account, conversation order by time desc) from (${named}) as named`;
    found = await rows(db, sql`select ${CALL} from (${ranked}) as ranked where row_number <= ${most}`);
  }
  const wanted = new Set(labels.map(nameOfTie));
  return (await toCalls(db, found)).filter((call) => wanted.has(nameOfTie(tiesOf(call)[0] as Tie)));
}

const hasOutline = ({ counts }: StoredCall): boolean => Boolean(counts.outlined_calls || counts.outlined_failed_calls);

export function linksOf(db: Executor, calls: readonly CallMark[]): Promise<CallLink[]> {
  return calls.length === 0
    ? Promise.resolve([])
    : readLinks(db, { calls: calls.map(({ id, time }) => ({ id, time })) });
}

/** Adds each call's link, and leaves out those that still await their diagnosis. */
async function withLinks(db: Executor, calls: StoredCall[], known: readonly CallLink[] = []): Promise<StoredCall[]> {
  const links = new Map(known.map((link) => [keyOf(link), link]));
  function attach(some: StoredCall[]): StoredCall[] {
    for (const call of some) call.link = links.get(keyOf(call));
    return some.filter((call) => !call.link && hasOutline(call));
  }
  const unlinked = attach(calls);
  for (const link of await linksOf(db, unlinked)) links.set(keyOf(link), link);
  const lacking = attach(unlinked);
  if (lacking.length === 0) return calls;
  const queued = await rows<CallMark>(
    db,
    sql`select call_id as id, ${epochMs("call_time")} as time from diagnosis_queue where ${isAmong(lacking)}`,
  );
  const waiting = new Set(queued.map(keyOf));
  return calls.filter((call) => !waiting.has(keyOf(call)));
}

async function withFindings(db: Executor, calls: StoredCall[]): Promise<StoredCall[]> {
  const ids = calls.filter(hasOutline).map(({ id }) => id);
  if (ids.length === 0) return calls.sort(inCallOrder);
  const found = await rows<CallMark & StoredFinding>(
    db,
    sql`with found as materialized (select * from findings where call_id = any(${textList(ids)}))
      select call_id as id, ${epochMs("time")} as time, cause, place as path, path as "exactPath", outcome,
        coalesce(newly_stale_blocks, 0) as "staleBlocks", coalesce(stripped_blocks, 0) as "strippedBlocks",
        ${IS_ONE_TIME} as "oneTime", origin_call_id as "originCallId", conversation_id as "conversationId",
        ${STORED_COST} as cost
      from found join sources on sources.id = source_id`,
  );
  const findings = new Map(found.map((finding) => [keyOf(finding), finding]));
  const faulty = new Set(found.map(({ id }) => id));
  for (const call of calls) if (faulty.has(call.id)) call.finding = findings.get(keyOf(call));
  return calls.sort(inCallOrder);
}

/** These calls, in order, less those that are gone or await their diagnosis. */
export async function readCalls(
  db: Executor,
  keys: readonly CallMark[],
  links?: readonly CallLink[],
): Promise<StoredCall[]> {
  return withFindings(db, await withLinks(db, await readByKey(db, keys), links));
}

/** These calls, whatever their diagnosis has come to. */
export async function readEvenIfQueued(db: Executor, keys: readonly CallMark[]): Promise<StoredCall[]> {
  const calls = await readByKey(db, keys);
  await withFindings(db, await withLinks(db, calls));
  return calls;
}

/** None if the call is not stored. */
export async function readTiesOfCall(db: Executor, key: CallMark): Promise<Tie[]> {
  const calls = await readByKey(db, [key]);
  await withLinks(db, calls);
  return calls.flatMap(tiesOf);
}

interface Gathering {
  /** May add ties at each step. */
  more?: (ties: Tie[]) => Promise<Tie[]>;
  /** Earlier calls are left out. */
  since?: number;
}

/** Every call that has one of these ties or is tied to such a call, in order. */
export async function gatherCalls(
  db: Executor,
  ties: readonly Tie[],
  { more, since }: Gathering = {},
): Promise<StoredCall[]> {
  const calls = new Map<string, StoredCall>();
  const seen = new Set<string>();
  const unseen = (some: readonly Tie[]): Tie[] =>
    some.filter((tie) => !seen.has(nameOfTie(tie)) && seen.add(nameOfTie(tie)));
  for (let next = unseen(ties); next.length > 0; ) {
    next = next.concat(unseen((await more?.(next)) ?? []));
    const lineageIds = next.filter((tie) => typeof tie === "number");
    const links = lineageIds.length > 0 ? await readLinks(db, { lineageIds, since }) : [];
    const labels = next.filter((tie) => typeof tie !== "number");
    const labelled = (await readByLabel(db, labels, since)).filter((call) => !calls.has(keyOf(call)));
    const had = new Set(labelled.map(keyOf));
    const linked = await readByKey(
      db,
      links.filter((link) => !had.has(keyOf(link)) && !calls.has(keyOf(link))),
    );
    const found = await withLinks(db, labelled.concat(linked), links);
    for (const call of found) calls.set(keyOf(call), call);
    next = unseen(found.flatMap(tiesOf));
  }
  return withFindings(db, [...calls.values()]);
}
