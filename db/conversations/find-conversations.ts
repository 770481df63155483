import { type SQL, sql } from "drizzle-orm";
import { type CallMark, keyOf, type Source } from "@/domain/conversations/call";
import type { ConversationsQuery } from "@/domain/conversations/query";
import { grouped } from "@/domain/grouped";
import type { Filters } from "@/domain/metrics/dimensions";
import { hasLabelsOfSource } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { inRange } from "../scope";
import { epochMs } from "../sql/time";
import { keyOfTie, readOwners } from "./keys";
import { linksOf } from "./read-calls";

/** A call that put a conversation in a list. */
export interface Match extends CallMark, Partial<Pick<Source, "model">> {
  /** It was asked for by itself, and not as one of a user's, a trace's or a label's. */
  isExact: boolean;
}

export interface Found {
  /** For each conversation, by its id: the newest first. */
  matches: Map<string, Match[]>;
  /** The calls that are in no stored conversation. */
  loose: Match[];
}

/** The conversations of the calls that pass the filters and a condition on `calls`, whatever their time. */
export async function conversationsOfCalls(
  db: Executor,
  condition: SQL,
  filters: Filters,
  isExact: SQL = sql`false`,
): Promise<Found> {
  const calls = await analyticRows<Match & { environment: string; account: string; label: string | null }>(
    db,
    sql`with matching as materialized (
        select id, time, source_id, account, conversation, ${isExact} as exact
        from calls where ${condition} and ${await hasLabelsOfSource(db, filters)})
      select id, ${epochMs("time")} as time, environment, account, conversation as label, model, exact as "isExact" from (
        select distinct on (environment, account, coalesce(conversation, matching.id), model) matching.*, environment, model
        from matching join sources on sources.id = source_id
        order by environment, account, coalesce(conversation, matching.id), model, time desc) as latest
      order by latest.time desc`,
    { byIndex: true },
  );
  const unlabelled = calls.filter(({ label }) => label === null);
  const histories = new Map((await linksOf(db, unlabelled)).map((link) => [keyOf(link), link.history]));
  const keys = calls.map(({ label, environment, account, ...call }) => {
    const tie = label === null ? histories.get(keyOf(call)) : { environment, account, label };
    return { call, key: tie === undefined ? [] : [keyOfTie(tie)] };
  });
  const owners = await readOwners(db, new Set(keys.flatMap(({ key }) => key)));
  const byOwner = grouped(keys, ({ key: [key = ""] }) => owners.get(key) ?? "");
  const matches = new Map([...byOwner].map(([id, own]) => [id, own.map(({ call }) => call)]));
  const loose = matches.get("") ?? [];
  matches.delete("");
  return { matches, loose };
}

/** Whoever has an id seldom knows its time, so a search looks through all that is kept. */
export function searchConversations(db: Executor, text: string, filters: Filters): Promise<Found> {
  const condition = sql`${text} in (id, request_id, conversation, end_user, trace_id)`;
  return conversationsOfCalls(db, condition, filters, sql`coalesce(${text} in (id, request_id), false)`);
}

/** A condition on `findings`: those that a row of Causes counts. */
export async function isOfCause(db: Executor, query: ConversationsQuery): Promise<SQL> {
  const { cause, path, filters } = query;
  return sql`${inRange(query)} and ${await hasLabelsOfSource(db, filters, { byIndex: true })}
    and cause = ${cause} and ${path === undefined ? sql`true` : sql`place = ${path}`}`;
}
