import { sql } from "drizzle-orm";
import { storeBreakdowns } from "@/db/breakdowns/store";
import { ADD_TO_ROLLUPS } from "@/db/calls/store-calls";
import { type Database, rows } from "@/db/client";
import { totalAccounts } from "@/db/conversations/follow";
import { ADD_OFF_TIME } from "@/db/health/off-time";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import { drawAccount } from "./traffic";

const DRAWS = 2 ** 17;
/** Ends an id in the mark of its copy, a character that no seeded id has, and keeps its length. */
const marked = (column: string) => `left(${column}, -1) || copy`;
/** Equal times would share one entry in an index, and make it look smaller than it is. */
const shifted = (column: string) => `greatest(${column} - step * interval '1 ms', date_trunc('hour', ${column}))`;
/** The hash of a `bigint` folds it to 32 bits first, so two ids of a large history would often meet. */
const renumbered = (column: string) => `hashtextextended(${column}::text, step)`;

/** Copies of a table's rows. Each account's go to a newly drawn one, which differs from day to day. */
async function copies(db: Database, table: string, time: string, changes: Record<string, string>) {
  const columns = await rows<{ name: string }>(
    db,
    sql`select attname as name from pg_attribute
      where attrelid = ${table}::regclass and attnum > 0 and not attisdropped order by attnum`,
  );
  const values = { account: "draws.name", [time]: shifted(time), ...changes };
  return `insert into ${table} select ${columns.map(({ name }) => values[name] ?? `${table}.${name}`)}
    from ${table} cross join steps
    join draws on draws.n = hashtext(account || source_id || ${time}::date || copy) & ${DRAWS - 1}`;
}

const COPIED: Record<string, [time: string, changes: Record<string, string>]> = {
  findings: [
    "time",
    {
      call_id: marked("call_id"),
      conversation: marked("conversation"),
      conversation_id: renumbered("conversation_id"),
    },
  ],
  conversations: [
    "began_at",
    {
      id: renumbered("id"),
      last_at: shifted("last_at"),
      label: marked("label"),
      first_call_id: marked("first_call_id"),
    },
  ],
  faulty_calls: ["hour", { conversation_id: renumbered("conversation_id") }],
  silent_runs: ["time", { conversation_id: renumbered("conversation_id"), last_at: shifted("last_at") }],
};

const TOTALS = `insert into conversation_totals (grain, time, profile_id, began, ended, replayed_blocks, unknown_origin_blocks)
  select grain, date_trunc(grain, at), profile_id, sum(began), sum(1 - began),
    sum(began * replayed_blocks), sum(began * unknown_origin_blocks)
  from conversations,
    (values ('hour'), ('day')) as kinds(grain),
    lateral (values (began_at, 1), (last_at, 0)) as ends(at, began)
  group by 1, 2, 3;
  insert into account_totals (time, account)
  select distinct date_trunc('day', at), account from conversations, unnest(array[began_at, last_at]) as at`;

/**
 * Makes a history `factor` times as large. In SQL, because sending it all through ingest is slow. The copies get no
 * outlines, which only the page of one conversation reads.
 */
export async function multiply(db: Database, factor: number) {
  const run = (text: string) => db.execute(sql.raw(text));
  const accounts = Array.from({ length: DRAWS }, (_, n) => drawAccount((n + 0.5) / DRAWS));
  await db.execute(sql`create table draws as
    select (n - 1)::int as n, name from unnest(${sql.param(accounts)}::text[]) with ordinality as draw(name, n)`);
  await run(`create table steps as select step, substr('#$%&*+=?@', step, 1) as copy from generate_series(1, ${factor - 1}) as step;
    analyze draws, steps`);
  for (const [table, [time, changes]] of Object.entries(COPIED))
    await run(`${await copies(db, table, time, changes)} order by ${time}`);
  await run(`insert into conversation_keys
    select ${renumbered("key")}, ${renumbered("conversation_id")}, environment, account, label from conversation_keys, steps`);
  await run(`truncate conversation_totals, account_totals, breakdowns; ${TOTALS}`);

  const copyCalls = await copies(db, "calls", "time", {
    id: marked("calls.id"),
    request_id: marked("request_id"),
    conversation: marked("conversation"),
    end_user: "end_user || copy",
  });
  const copyDay = (day: number) =>
    db.execute(sql`with inserted as (
        ${sql.raw(copyCalls)} where time >= ${toIso(day)} and time < ${toIso(day + DAY_MS)} order by calls.time returning *),
      labelled as (select inserted.*, environment, model from inserted join sources on sources.id = source_id),
      ${ADD_TO_ROLLUPS}, ${ADD_OFF_TIME} select`);
  for (let day = floorTo(Date.now(), DAY_MS) - 31 * DAY_MS; day <= Date.now(); day += DAY_MS) await copyDay(day);
  await run("drop table draws, steps; analyze");
  await totalAccounts(db);
  await storeBreakdowns(db, Date.now());
}
