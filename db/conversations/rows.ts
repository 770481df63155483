import { type SQL, sql } from "drizzle-orm";
import type { CallMark } from "@/domain/conversations/call";
import { COUNTS, type Count } from "@/domain/conversations/conversation";
import type { Conversation } from "@/domain/conversations/follow";
import { type Particulars, particularsOf } from "@/domain/conversations/summary";
import type { Filters } from "@/domain/metrics/dimensions";
import { type TimeRange, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { textList } from "../sql/lists";
import { epochMs } from "../sql/time";

/** What a row of `conversations` adds to the totals. */
export interface Totalled {
  began_at: number;
  last_at: number;
  profile_id: string;
  account: string;
  other_accounts: string[] | null;
  replayed_blocks: number;
  unknown_origin_blocks: number;
}

export interface ConversationRow extends Totalled, Partial<Record<Count, number | null>> {
  id: string;
  label: string | null;
  first_call_id: string;
  fault_at: number | null;
  fault_call_id: string | null;
  hidden_at: number | null;
  hidden_call_id: string | null;
}

const MOST_INTEGER = 2 ** 31 - 1;

export function toRow(
  id: string,
  profileId: string,
  conversation: Conversation,
): ConversationRow & Record<string, unknown> {
  const { first, accounts, turns, longestPauseMs, replayedBlocks, unknownOriginBlocks } = conversation;
  const { lastTurnAt, label = null, counts, notable } = particularsOf(conversation);
  const serviceTurns = conversation.shares.flatMap(({ service, turns: times }) => (times ? { service, ...times } : []));
  return {
    id,
    began_at: first.time,
    last_at: lastTurnAt,
    profile_id: profileId,
    source_id: first.sourceId,
    turns,
    longest_pause_ms: Math.min(longestPauseMs, MOST_INTEGER),
    replayed_blocks: replayedBlocks,
    unknown_origin_blocks: unknownOriginBlocks,
    time_estimated: first.time_estimated,
    account: first.account,
    other_accounts: accounts.length > 1 ? accounts.filter((account) => account !== first.account) : null,
    label,
    first_call_id: first.id,
    fault_at: notable.fault?.time ?? null,
    fault_call_id: notable.fault?.id ?? null,
    hidden_at: notable.hidden?.time ?? null,
    hidden_call_id: notable.hidden?.id ?? null,
    service_turns: serviceTurns.length > 1 ? serviceTurns : null,
    ...counts,
  };
}

const TIMES = ["began_at", "last_at", "fault_at", "hidden_at"] as const;

/** A row as Postgres takes it. */
export function withIsoTimes(row: ConversationRow): object {
  const stored: Record<string, unknown> = { ...row };
  for (const name of TIMES) stored[name] = row[name] === null ? null : toIso(row[name]);
  return stored;
}

const markOf = (id: string | null, time: number | null): CallMark | undefined =>
  id === null || time === null ? undefined : { id, time };

export function particularsIn(row: ConversationRow): Particulars {
  const { first_call_id: id, began_at: time, account, last_at, label } = row;
  const counts: Particulars["counts"] = {};
  for (const name of COUNTS) counts[name] = row[name] ?? undefined;
  return {
    first: { id, time, account },
    lastTurnAt: last_at,
    label: label ?? undefined,
    counts,
    notable: { fault: markOf(row.fault_call_id, row.fault_at), hidden: markOf(row.hidden_call_id, row.hidden_at) },
  };
}

export const TOTALLED = sql`id, ${epochMs("began_at")} as began_at, ${epochMs("last_at")} as last_at, profile_id, account,
  other_accounts, replayed_blocks, unknown_origin_blocks`;

/** The newest rows for which a condition holds. */
export async function readRows(db: Executor, condition: SQL, limit?: number): Promise<ConversationRow[]> {
  return analyticRows<ConversationRow>(
    db,
    sql`select ${TOTALLED}, label, first_call_id, ${sql.raw(COUNTS.join())},
        ${epochMs("fault_at")} as fault_at, fault_call_id, ${epochMs("hidden_at")} as hidden_at, hidden_call_id
      from conversations
      where ${condition} order by conversations.last_at desc, id desc limit ${limit ?? null}`,
  );
}

/** A condition on `conversations`. */
export function ofAccounts({ account: accounts }: Filters): SQL {
  if (!accounts?.length) return sql`true`;
  const given = textList(accounts);
  return sql`(account = any(${given}) or (other_accounts is not null and other_accounts && ${given}))`;
}

/** A condition on `conversations`. */
export function isUnderWay({ from, to }: TimeRange): SQL {
  return from < to ? sql`last_at >= ${toIso(from)} and began_at < ${toIso(to)}` : sql`false`;
}
