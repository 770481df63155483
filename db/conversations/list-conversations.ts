import { type SQL, sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import { SAMPLE_LIMITS } from "@/domain/causes/samples";
import {
  CONVERSATION_LIMITS,
  type ConversationList,
  type ConversationsQuery,
  type ConversationView,
} from "@/domain/conversations/conversation";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { countsTowards } from "../counts-towards";
import { LABEL_OR_LINK } from "../lookups";
import { newestCalls } from "../newest-calls";
import { isTroubled } from "../schema/calls";
import { inScope } from "../scope";
import { isoTime } from "../sql-time";
import { IS_REJECTED, summariseConversations } from "./summarise";

/** The calls that put a conversation in each view. */
const VIEWS: Record<ConversationView, { indexed?: SQL; matching: SQL }> = {
  all: { matching: sql`true` },
  broken: {
    indexed: isTroubled,
    matching: sql`(${countsTowards("prefix_mismatch_calls", "other_mismatch_calls")} or ${IS_REJECTED})`,
  },
  stuck: { indexed: isTroubled, matching: IS_REJECTED },
  silent: { matching: countsTowards("swallowed_hidden_responses") },
};

interface Seeds {
  /** The latest matching call of each conversation, newest first. */
  seeds: CallKey[];
  /** The oldest call looked at, where the limit on calls was met. */
  cut_at: string | null;
}

function matchingCalls(query: ConversationsQuery): SQL {
  const { show, cause, path } = query;
  const columns = sql`time, environment, account, conversation`;
  const findings = sql`select call_id as id, ${columns} from labelled_findings where ${inScope(query)}`;
  if (cause) return sql`${findings} and cause = ${cause} ${path === undefined ? sql`` : sql`and place = ${path}`}`;
  const calls = sql`select id, ${columns} from labelled_calls where ${inScope(query)} and ${VIEWS[show].matching}`;
  return show === "broken" ? sql`${calls} union all ${findings}` : calls;
}

async function findSeeds(db: Executor, query: ConversationsQuery, most: number): Promise<Seeds> {
  const [found] = await analyticRows<Seeds>(
    db,
    sql`with matching as materialized (
        ${matchingCalls(query)} order by time desc limit ${SAMPLE_LIMITS.listedCalls}),
      named as materialized (select id, time, environment, account, ${LABEL_OR_LINK} as name from matching as call),
      latest as materialized (
        select distinct on (environment, account, name) id, time from named
        where name is not null order by environment, account, name, time desc, id desc)
      select (select coalesce(json_agg(json_build_object('id', id, 'time', ${isoTime("time")}) order by time desc, id), '[]')
              from (select * from latest order by time desc, id limit ${most}) as newest) as seeds,
        (select ${isoTime("min(time)")} from matching having count(*) = ${SAMPLE_LIMITS.listedCalls}) as cut_at`,
  );
  return found as Seeds;
}

/** The conversations with the newest matching calls in scope, each summed up whole. */
export async function listConversations(db: Executor, query: ConversationsQuery): Promise<ConversationList> {
  const show = query.cause ? "all" : query.show;
  const scope = query.cause ? query : await newestCalls(db, query, VIEWS[show].indexed);
  const most = show === "stuck" ? SAMPLE_LIMITS.rejectedConversations : CONVERSATION_LIMITS.rows;
  const { seeds, cut_at } = await findSeeds(db, { ...query, ...scope }, most + 1);
  const summaries = await summariseConversations(db, seeds.slice(0, most));

  // One past the newest call that was left out, since a range's end is exclusive.
  const edge = seeds[most]?.time ?? cut_at ?? (scope.from > query.from ? toIso(scope.from) : undefined);
  return {
    rows: summaries.filter(({ state }) => show !== "stuck" || state === "stuck"),
    searched_from: edge ? toIso(Date.parse(edge) + 1) : null,
  };
}
