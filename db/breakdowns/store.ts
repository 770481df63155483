import { type SQL, sql } from "drizzle-orm";
import { grouped } from "@/domain/grouped";
import { DAY_MS, floorTo, INTERVAL_MS, type TimeRange, toIso } from "@/domain/time";
import { awaitErasure } from "../calls/sources";
import { analyticRows, type Executor } from "../client";
import { keptSince } from "../retention/periods";
import { TOPIC_NAMES } from "../schema/breakdowns";
import { hasLabels, inRange } from "../scope";
import { hex } from "../sql/bytes";
import { epochMs } from "../sql/time";
import { pack, packSources } from "./packed";
import { tallyRange } from "./read";
import { ATTEMPTS, attemptsIn, type Span } from "./spans";
import { type Tally, TallySums, type TopicName, tallyCalls } from "./topics";

/** Small accounts are tallied together, up to about so many attempts. */
const AT_ONCE = 20_000;

/** `attempts` is read before the calls are, so a call that comes meanwhile leaves no row that is wrong. */
interface Counted {
  account: string;
  attempts: number;
}

type Bucket = TimeRange & { span: Span };
type ByAccount = Map<string, Tally[]>;

/** `topics` has the tallies of each, in their order. */
function toColumns(topics: readonly Tally[][]): Record<string, string> {
  const sources = [...new Set(topics.flat().map(({ source }) => source))];
  const columns = topics.flatMap((tallies, at) => {
    const sums = new TallySums();
    tallies.forEach(sums.add);
    return tallies.length > 0 ? [[TOPIC_NAMES[at], hex(pack(sums.all(), sources))]] : [];
  });
  return { sources: hex(packSources(sources)), ...Object.fromEntries(columns) };
}

async function store(
  db: Executor,
  { span, from, to }: Bucket,
  counted: readonly Counted[],
  tally: (topic: TopicName) => Promise<ByAccount>,
): Promise<void> {
  const found: ByAccount[] = [];
  for (const topic of TOPIC_NAMES) found.push(await tally(topic));
  const stored = counted.map((each) => ({
    ...{ ...each, span, time: toIso(from) },
    ...toColumns(found.map((byAccount) => byAccount.get(each.account) ?? [])),
  }));
  const replaced = ["attempts", "sources", ...TOPIC_NAMES].map((name) => `${name} = excluded.${name}`);
  const accounts = counted.flatMap(({ account }) => account || []);
  await db.transaction(async (tx) => {
    // An erasure then comes wholly before this or wholly after, so that nothing erased is stored again.
    await awaitErasure(tx);
    await tx.execute(sql`insert into breakdowns
      select * from json_populate_recordset(null::breakdowns, ${JSON.stringify(stored)}::json)
      where (time, account, attempts) in (${attemptsIn(span, [{ from, to }], accounts)}) order by account
      on conflict (time, account, span) do update set ${sql.raw(replaced.join())}
      where breakdowns.attempts <> excluded.attempts`);
  });
}

const isNotStored = (span: Span): SQL => sql`not exists (select from breakdowns as stored
  where (stored.time, stored.account, span, stored.attempts) = (counted.time, counted.account, ${span}, counted.attempts))`;

/** The hours or days that are over and have no row of all accounts that is up to date, newest first. */
function missing(db: Executor, span: Span, range: TimeRange): Promise<(Counted & { from: number })[]> {
  return analyticRows(
    db,
    sql`select ${epochMs("time")} as from, account, attempts::float8
      from (${attemptsIn(span, [range])}) as counted where ${isNotStored(span)} order by 1 desc`,
  );
}

/** The same of a day's accounts, in parts. */
async function missingAccounts(db: Executor, { from }: Bucket): Promise<Counted[][]> {
  const found = await analyticRows<Counted & { part: string }>(
    db,
    sql`select account, attempts::float8, div(sum(attempts) over (order by attempts, account), ${AT_ONCE}) as part
      from (select time, account, ${ATTEMPTS} as attempts from daily_accounts where time = ${toIso(from)} group by 1, 2) as counted
      where ${isNotStored("day")}`,
  );
  return [...grouped(found, ({ part }) => part).values()];
}

async function storeOfAccounts(db: Executor, day: Bucket, counted: readonly Counted[]): Promise<void> {
  const condition = sql`${inRange(day)} and ${hasLabels({ account: counted.map(({ account }) => account) })}`;
  await store(db, day, counted, async (topic) =>
    grouped(await tallyCalls(db, topic, condition, { byAccount: true }), ({ account }) => account),
  );
}

async function storeOfAll(db: Executor, bucket: Bucket, counted: Counted): Promise<void> {
  await store(db, bucket, [counted], async (topic) => {
    const tallies: Tally[] = [];
    await tallyRange(db, topic, bucket, {}, (tally) => tallies.push(tally));
    return new Map([["", tallies]]);
  });
}

/** Stores the breakdowns of each hour and day that is over, and again after a late call. */
export async function storeBreakdowns(db: Executor, now: number, stopping?: AbortSignal): Promise<void> {
  const kept = await keptSince(db, "calls");
  await db.execute(sql`delete from breakdowns where time < ${toIso(kept)}`);
  for (const span of ["hour", "day"] as const) {
    for (const { from, ...counted } of await missing(db, span, { from: kept, to: floorTo(now, INTERVAL_MS[span]) })) {
      const bucket = { span, from, to: from + INTERVAL_MS[span] };
      for (const accounts of span === "day" ? await missingAccounts(db, bucket) : []) {
        if (!stopping?.aborted) await storeOfAccounts(db, bucket, accounts);
      }
      if (stopping?.aborted) return;
      // All accounts come last, since that row says that the day is done.
      await storeOfAll(db, bucket, counted);
    }
  }
}

/** They name accounts and their tools, so an erasure takes its day's. */
export async function dropBreakdowns(tx: Executor, day: number): Promise<void> {
  await tx.execute(sql`delete from breakdowns where ${inRange({ from: day, to: day + DAY_MS })}`);
}
