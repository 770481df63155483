import { type SQL, sql } from "drizzle-orm";
import type { Call } from "@/diagnosis/calls/call";
import type { Head } from "@/diagnosis/calls/head";
import type { Finding } from "@/diagnosis/finding";
import { CAUSES_WITH_PLACE } from "@/domain/causes/causes";
import { toIso } from "@/domain/time";
import type { Executor } from "../client";
import { textList } from "../sql/lists";

const asTable = (findings: object[]): SQL =>
  sql`json_populate_recordset(null::findings, ${JSON.stringify(findings)}::json)`;

const nameOf = ({ label, first }: Head): string => label ?? first.id;

function placeInLineage(call: Call, head: Head): object {
  return {
    time: toIso(call.time),
    call_id: call.id,
    lineage_id: call.lineage,
    conversation: call.labels?.conversation ?? nameOf(head),
    conversation_started_at: toIso(head.first.time),
  };
}

function toRow({ call, cause, path, outcome, origin, staleBlocks, strippedBlocks }: Finding, head: Head): object {
  return {
    ...placeInLineage(call, head),
    source_id: call.source.id,
    account: call.labels?.account,
    breaks: Math.sign(staleBlocks),
    newly_stale_blocks: staleBlocks,
    stripped_blocks: strippedBlocks,
    cause,
    path,
    place: CAUSES_WITH_PLACE.some((placed) => placed === cause) ? path : undefined,
    outcome,
    origin_time: origin && toIso(origin.time),
    origin_call_id: origin?.id,
    origin_release: origin?.source.release,
    origin_service: origin?.source.service,
  };
}

const PLACE_COLUMNS = ["lineage_id", "conversation", "conversation_started_at"];
const REVISED_COLUMNS = [
  ...PLACE_COLUMNS,
  ...["breaks", "newly_stale_blocks", "stripped_blocks", "cause", "path", "place", "outcome"],
  ...["origin_time", "origin_call_id", "origin_release", "origin_service"],
];
const COLUMNS = sql.raw(["time", "call_id", "source_id", "account", ...REVISED_COLUMNS].join());
const setFrom = (row: string, columns: string[]): SQL =>
  sql.raw(columns.map((name) => `${name} = ${row}.${name}`).join());

/** Gives the head of a call's lineage. */
type HeadOf = (call: Call) => Head;

/** A finding whose call has expired is left as it is. */
export async function saveFindings(tx: Executor, findings: readonly Finding[], headOf: HeadOf): Promise<void> {
  const found = findings.filter(({ call }) => call.labels).map((finding) => toRow(finding, headOf(finding.call)));
  if (found.length === 0) return;
  await tx.execute(sql`insert into findings (${COLUMNS}) select ${COLUMNS} from ${asTable(found)}
    on conflict (call_id, time) do update set ${setFrom("excluded", REVISED_COLUMNS)},
      found_at = case when findings.cause = excluded.cause then findings.found_at else excluded.found_at end`);
}

const isOneOf = (calls: readonly Call[]): SQL => sql`findings.call_id = any(${textList(calls.map(({ id }) => id))})
  and findings.call_id = given.call_id and findings.time = given.time`;

export async function withdrawFindings(tx: Executor, calls: readonly Call[]): Promise<void> {
  if (calls.length === 0) return;
  const keys = calls.map(({ id, time }) => ({ call_id: id, time: toIso(time) }));
  await tx.execute(sql`with given as materialized (select call_id, time from ${asTable(keys)})
    delete from findings using given where ${isOneOf(calls)}`);
}

/** Puts the findings of these calls, as they are, in the calls' lineages. */
export async function moveFindings(tx: Executor, calls: readonly Call[], headOf: HeadOf): Promise<void> {
  if (calls.length === 0) return;
  const places = calls.map((call) => placeInLineage(call, headOf(call)));
  await tx.execute(sql`with given as materialized (select * from ${asTable(places)})
    update findings set ${setFrom("given", PLACE_COLUMNS)} from given where ${isOneOf(calls)}`);
}

/** For a lineage that has another name or start than it had. */
export async function renameFindings(tx: Executor, before: Head, after: Head): Promise<void> {
  if (nameOf(before) === nameOf(after) && before.first.time === after.first.time) return;
  await tx.execute(sql`update findings set conversation_started_at = ${toIso(after.first.time)},
      conversation = coalesce(
        (select conversation from calls where calls.id = findings.call_id and calls.time = findings.time), ${nameOf(after)})
    where lineage_id = ${after.id}`);
}
