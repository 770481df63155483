import { sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import { CONVERSATION_LIMITS, type ConversationList } from "@/domain/conversations/conversation";
import { analyticRows, type Executor } from "../client";
import { isoTime } from "../sql-time";
import { summariseConversations } from "./summarise";

/** Looks through all that is kept: whoever has an id seldom knows its time or its environment. */
export async function searchConversations(db: Executor, text: string): Promise<ConversationList> {
  const seeds = await analyticRows<CallKey>(
    db,
    sql`with matching as materialized (
        select id, time, environment, account, conversation from labelled_calls
        where ${text} in (id, request_id, conversation, end_user, trace_id))
      select id, ${isoTime("time")} as time from (
        select distinct on (environment, account, coalesce(conversation, id)) id, time from matching
        order by environment, account, coalesce(conversation, id), time desc) as latest
      order by latest.time desc limit ${CONVERSATION_LIMITS.rows}`,
  );
  return { rows: await summariseConversations(db, seeds), searched_from: null };
}
