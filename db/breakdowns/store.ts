import { sql } from "drizzle-orm";
import { DAY_MS, floorTo, INTERVAL_MS, type TimeRange, toIso } from "@/domain/time";
import { analyticRows, type Executor } from "../client";
import { keptSince } from "../retention/periods";
import { inRange } from "../scope";
import { epochMs } from "../sql/time";
import { tallyRange } from "./read";
import { ATTEMPTS, attemptsIn, type Span } from "./spans";
import { addUp, bySourceAndName, TOPICS, type TopicName } from "./topics";

/** An account's day with fewer attempts is as quickly read from its calls. */
const BUSY_ACCOUNT = 2_000;

const NAMES = Object.keys(TOPICS) as TopicName[];

interface Bucket {
  span: Span;
  time: number;
  account: string;
  attempts: number;
}

/** `attempts` was read before the calls are, so a call that comes meanwhile leaves the rows out of date, and not wrong. */
async function store(db: Executor, { span, time, account, attempts }: Bucket): Promise<void> {
  const range = { from: time, to: time + INTERVAL_MS[span] };
  const values = [];
  for (const topic of NAMES) {
    const tallies = JSON.stringify(
      addUp(await tallyRange(db, topic, range, account ? [account] : []), bySourceAndName),
    );
    values.push(sql`(${toIso(time)}, ${attempts}, ${span}, ${account}, ${topic}, ${tallies}::json)`);
  }
  await db.execute(sql`insert into breakdowns (time, attempts, span, account, topic, tallies) values ${sql.join(values, sql`, `)}
    on conflict (topic, account, span, time) do update set attempts = excluded.attempts, tallies = excluded.tallies`);
}

/** The hours or days that are over and have no rows that are up to date, newest first. */
function missing(db: Executor, span: Span, range: TimeRange): Promise<Bucket[]> {
  return analyticRows(
    db,
    sql`select ${span}::text as span, ${epochMs("time")} as time, '' as account, attempts::float8
      from (${attemptsIn(span, [range])}) as counted
      where (time, attempts) not in (select time, attempts from breakdowns where topic = ${NAMES[0]} and account = '' and span = ${span})
      order by 2 desc`,
  );
}

function busyAccounts(db: Executor, day: Bucket): Promise<Bucket[]> {
  return analyticRows(
    db,
    sql`select 'day' as span, ${day.time}::float8 as time, account, ${ATTEMPTS}::float8 as attempts from daily_accounts
      where time = ${toIso(day.time)} group by account having ${ATTEMPTS} >= ${BUSY_ACCOUNT}`,
  );
}

/** Stores the breakdowns of each hour and day that is over, and again after a late call. */
export async function storeBreakdowns(db: Executor, now: number, stopping?: AbortSignal): Promise<void> {
  const from = await keptSince(db, "calls");
  await db.execute(sql`delete from breakdowns where time < ${toIso(from)}`);
  for (const span of ["hour", "day"] as const) {
    for (const bucket of await missing(db, span, { from, to: floorTo(now, INTERVAL_MS[span]) })) {
      if (stopping?.aborted) return;
      // All accounts come last, since those rows say that the day is done.
      for (const each of [...(span === "day" ? await busyAccounts(db, bucket) : []), bucket]) await store(db, each);
    }
  }
}

/** They can name an account and its tools, so an erasure takes its day's. */
export async function dropBreakdowns(tx: Executor, day: number): Promise<void> {
  await tx.execute(sql`delete from breakdowns where ${inRange({ from: day, to: day + DAY_MS })}`);
}
