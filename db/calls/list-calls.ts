import { type SQL, sql } from "drizzle-orm";
import { type CallsQuery, type CallsResult, toCursor } from "@/domain/calls/record";
import { type CallMark, keyOf } from "@/domain/conversations/call";
import { QUERY_LIMITS } from "@/domain/metrics/query";
import { analyticRows, type Executor } from "../client";
import { textList } from "../sql/lists";
import { epochMs } from "../sql/time";
import { isAmongCalls } from "./by-key";
import { readRecords } from "./read-records";
import { isOfFindings, isSelected, isSelectedFinding, withinRetention } from "./selection";

function isAfter({ after }: CallsQuery, id: "id" | "call_id"): SQL {
  return after ? sql`time <= ${after.time} and (time, ${sql.raw(id)}) < (${after.time}, ${after.id})` : sql`true`;
}

/** Few calls have a finding, so they are found by it. Another call can have one's id at another's time. */
async function isAmongNewestFindings(db: Executor, query: CallsQuery, count: number): Promise<SQL> {
  const keys = await analyticRows<CallMark>(
    db,
    sql`select call_id as id, ${epochMs("time")} as time from findings
      where ${await isSelectedFinding(db, query, query.metric)} and ${isAfter(query, "call_id")}
      order by findings.time desc, call_id desc limit ${count}`,
  );
  return sql`${isAmongCalls(keys)} and ${epochMs("time")}::bigint::text || ' ' || id = any(${textList(keys.map(keyOf))})`;
}

export async function listCalls(db: Executor, asked: CallsQuery): Promise<CallsResult> {
  const query = await withinRetention(db, asked);
  const { search, limit = QUERY_LIMITS.defaultCalls } = query;
  const condition = isOfFindings(query)
    ? await isAmongNewestFindings(db, query, limit + 1)
    : sql`${await isSelected(db, query)} and ${isAfter(query, "id")}`;
  // A search matches few rows, so it must find them by index first, and not walk through time looking for them.
  const time = sql.raw(search ? "time + interval '0'" : "time");
  const found = await readRecords(
    db,
    sql`select * from calls where ${condition} order by ${time} desc, id desc limit ${limit + 1}`,
    { byIndex: Boolean(search) },
  );
  const page = found.slice(0, limit);
  const last = page.at(-1);
  return { rows: page, next_cursor: last && found.length > limit ? toCursor(last) : null };
}
