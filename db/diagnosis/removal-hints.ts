import { sql } from "drizzle-orm";
import type { Limit } from "@/domain/access/limit";
import type { RemovalHintRow } from "@/domain/causes/removal-hint";
import { grouped } from "@/domain/grouped";
import type { QueryScope } from "@/domain/metrics/query";
import { toIso } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { among } from "../conversations/keys";
import { readCalls } from "../conversations/read-calls";
import { callsWithin, crossesLimit } from "../conversations/within";
import { inScope } from "../scope";
import { isoTime } from "../sql/time";
import { readLinks } from "./links";

const MOST_ROWS = 50;

const HINT = sql`hint_calls, hint_time, hint_call_id, hint_thinking_tokens, hint_input_growth`;

/** The histories that have a hint since `from`, and whose conversation crosses the limit. */
async function crossingHistories(db: Executor, from: number, within: Limit): Promise<number[]> {
  const found = await analyticRows<{ key: string }>(
    db,
    sql`with hinted as materialized (
        select id as key, coalesce(conversation_id, id) as conversation_id
        from lineages left join conversation_keys on key = id where hint_time >= ${toIso(from)})
      select key from hinted join conversations on id = conversation_id where ${crossesLimit(within)}`,
  );
  return found.map(({ key }) => Number(key));
}

/** What these histories' rows of `lineages` would say of the calls inside the limit. A hint rests on two calls. */
async function hintsWithin(db: Executor, histories: number[], within: Limit | undefined): Promise<object[]> {
  if (histories.length === 0) return [];
  const links = await readLinks(db, { lineageIds: histories });
  const own = new Set(callsWithin(within, await readCalls(db, links, links)).map(({ link }) => link?.ref));
  const hinted = links
    .flatMap(({ id, time, history, ref, parentRef, hint }) =>
      hint && own.has(ref) && own.has(parentRef) ? { id, time, history, ...hint } : [],
    )
    .sort((a, b) => a.time - b.time);
  return [...grouped(hinted, ({ history }) => history).values()].map((calls) => {
    const { id, time, thinkingTokens, inputGrowth } = calls.at(-1) as (typeof hinted)[number];
    return {
      ...{ hint_calls: calls.length, hint_time: toIso(time), hint_call_id: id },
      ...{ hint_thinking_tokens: thinkingTokens, hint_input_growth: inputGrowth },
    };
  });
}

/** Where thinking seems to be removed on the way. A conversation counts, whole, if its latest such call is in scope. */
export async function listRemovalHints(db: Executor, scope: QueryScope): Promise<RemovalHintRow[]> {
  const { from, to, within } = scope;
  const crossing = within ? await crossingHistories(db, from, within) : [];
  const remade = JSON.stringify(await hintsWithin(db, crossing, within));
  const isHinted = sql`hint_time >= ${toIso(from)} and hint_time < ${toIso(to)}`;
  // Nearly always there is none, and planning the rest would be all the cost.
  if (crossing.length === 0 && (await rows(db, sql`select 1 from lineages where ${isHinted} limit 1`)).length === 0)
    return [];
  return analyticRows<RemovalHintRow>(
    db,
    sql`with hints as materialized (
        select ${HINT} from lineages
        where ${isHinted} and not ${among("id", crossing.map(String))}
        union all
        select * from json_to_recordset(${remade}::json) as remade(
          hint_calls int, hint_time timestamptz, hint_call_id text, hint_thinking_tokens int, hint_input_growth int)),
      hinted as (
        select call.id, time, environment, service, route, hint_calls, hint_thinking_tokens, hint_input_growth
        from hints join (select * from labelled_calls where ${inScope(scope)}) as call
          on call.id = hint_call_id and time = hint_time)
      select environment, service, route, count(*)::int as conversations, sum(hint_calls)::int as calls,
        (array_agg(json_build_object('id', id, 'time', ${isoTime("time")}, 'thinking_tokens', hint_thinking_tokens,
          'input_growth', hint_input_growth) order by time desc, id))[1] as latest
      from hinted group by 1, 2, 3 order by 5 desc, 1, 2, 3 limit ${MOST_ROWS}`,
  );
}
