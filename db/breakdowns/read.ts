/** A breakdown is exact: a stored hour or day is used only while no call of it has come or gone. The rest is read from the calls. */

import { type SQL, sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import type { Source } from "@/domain/conversations/call";
import { grouped } from "@/domain/grouped";
import type { QueryScope } from "@/domain/metrics/query";
import { INTERVAL_MS, splitRange, type TimeRange } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { among } from "../conversations/keys";
import { keptSince } from "../retention/periods";
import { hasLabels, inRanges, inScope } from "../scope";
import { unweighed } from "../sql/lists";
import { epochMs } from "../sql/time";
import { type StoredTopic, unpack } from "./packed";
import { attemptsIn, type Span } from "./spans";
import { type Tally, TallySums, TOPICS, type TopicName, tallyCalls } from "./topics";

/** What is stored of some ranges, and what is left of them to read. */
interface Cover {
  stored: StoredTopic[];
  unread: { ranges: TimeRange[]; account: string[] }[];
}

function joined(ranges: readonly TimeRange[]): TimeRange[] {
  const all: TimeRange[] = [];
  for (const { from, to } of ranges.toSorted((a, b) => a.from - b.from)) {
    const last = all.at(-1);
    if (last?.to === from) last.to = to;
    else all.push({ from, to });
  }
  return all;
}

async function cover(
  db: Executor,
  topic: TopicName,
  span: Span,
  ranges: readonly TimeRange[],
  accounts: string[],
): Promise<Cover> {
  const stretches = ranges.flatMap((range) => splitRange(range, [{ grain: span }]));
  const [whole, edges] = [stretches.filter(({ rollup }) => rollup), stretches.filter(({ rollup }) => !rollup)];
  if (whole.length === 0) return { stored: [], unread: edges.length > 0 ? [{ ranges: edges, account: accounts }] : [] };
  const column = sql.identifier(topic);
  // It leaves out what is stored and empty, so a row without tallies is one that is not stored.
  const found = await analyticRows<{ from: number; account: string } & (StoredTopic | { packed: null })>(
    db,
    sql`select ${epochMs("time")} as from, account, sources, ${column} as packed
      from (${attemptsIn(span, whole, accounts)}) as counted
      left join (select * from breakdowns where span = ${span}) as stored using (time, account, attempts)
      where span is null or ${column} is not null`,
  );
  const lacking = grouped(
    found.filter(({ packed }) => !packed),
    ({ account }) => account,
  );
  // Accounts that lack the same days are read together.
  const alike = grouped(accounts.length > 0 ? accounts : [""], (account) => {
    const own = (lacking.get(account) ?? []).map(({ from }) => ({ from, to: from + INTERVAL_MS[span] }));
    return JSON.stringify(joined([...edges, ...own]));
  });
  const unread = [...alike].map(([own, account]) => ({
    ranges: JSON.parse(own),
    account: accounts.length > 0 ? account : [],
  }));
  return {
    stored: found.flatMap((row) => (row.packed ? row : [])),
    unread: unread.filter((each) => each.ranges.length > 0),
  };
}

/** Takes the tallies of some accounts, or else of all. `wanted` is a condition on `calls` that spares reading the others. */
export async function tallyRange(
  db: Executor,
  topic: TopicName,
  range: TimeRange,
  { accounts = [], wanted = sql`true` }: { accounts?: string[]; wanted?: SQL },
  take: (tally: Tally) => void,
): Promise<void> {
  const days = await cover(db, topic, "day", [range], accounts);
  const left = days.unread.flatMap(({ ranges }) => ranges);
  const hours = accounts.length === 0 ? await cover(db, topic, "hour", left, []) : undefined;
  for (const stored of [...days.stored, ...(hours?.stored ?? [])]) unpack(topic, stored, take);
  for (const { ranges, account } of (hours ?? days).unread)
    (await tallyCalls(db, topic, sql`${inRanges(ranges)} and ${hasLabels({ account })} and ${wanted}`)).forEach(take);
}

export interface BreakdownRow<Name extends TopicName> {
  group: string;
  name: string | null;
  counts: Record<keyof (typeof TOPICS)[Name]["sums"], number>;
  latest?: CallKey;
}

/** A topic's counts in a scope, for each name. `groupOf` divides them further, by their source. */
export async function readBreakdown<Name extends TopicName>(
  db: Executor,
  scope: QueryScope,
  topic: Name,
  groupOf: (source: Source) => string = () => "",
): Promise<BreakdownRow<Name>[]> {
  const { account: accounts, conversation, ...ofSource } = scope.filters;
  const range = { from: Math.max(scope.from, await keptSince(db, "calls")), to: scope.to };
  const sources = await rows<Source & { id: string }>(db, sql`select * from sources where ${hasLabels(ofSource)}`);
  const groups = new Map(sources.map((source) => [source.id, groupOf(source)]));
  const wanted = unweighed(among("source_id", groups.keys()));
  const sums = new TallySums((source) => groups.get(source));
  if (conversation?.length) {
    const ofLabel = inScope({ ...range, filters: { account: accounts, conversation } });
    (await tallyCalls(db, topic, sql`${ofLabel} and ${wanted}`)).forEach(sums.add);
  } else await tallyRange(db, topic, range, { accounts: [...new Set(accounts)], wanted }, sums.add);
  const names = Object.keys(TOPICS[topic].sums);
  return sums.all().map(({ source, name, counts, latest }) => ({
    group: groups.get(source) as string,
    name,
    counts: Object.fromEntries(names.map((sum, at) => [sum, counts[at]])) as BreakdownRow<Name>["counts"],
    latest,
  }));
}
