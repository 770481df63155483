/** A breakdown is exact: a stored hour or day is used only while no call of it has come or gone. The rest is read from the calls. */

import { type SQL, sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import type { Source } from "@/domain/conversations/call";
import { grouped } from "@/domain/grouped";
import type { QueryScope } from "@/domain/metrics/query";
import { ceilTo, floorTo, INTERVAL_MS, type TimeRange } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { among } from "../conversations/keys";
import { keptSince } from "../retention/periods";
import { hasLabels, inScope } from "../scope";
import { unweighed } from "../sql/lists";
import { epochMs } from "../sql/time";
import { attemptsIn, inRanges, type Span } from "./spans";
import { addUp, type Tally, TOPICS, type Topic, type TopicName, tallyCalls } from "./topics";

type Stored = TimeRange & { account: string; tallies: Tally[] };

async function readStored(
  db: Executor,
  topic: TopicName,
  span: Span,
  ranges: TimeRange[],
  accounts: string[] = [],
): Promise<Stored[]> {
  const step = INTERVAL_MS[span];
  const whole = ranges
    .map(({ from, to }) => ({ from: ceilTo(from, step), to: floorTo(to, step) }))
    .filter(({ from, to }) => from < to);
  if (whole.length === 0) return [];
  const found = await analyticRows<Omit<Stored, "to">>(
    db,
    sql`select ${epochMs("time")} as from, account, tallies
      from breakdowns join (${attemptsIn(span, whole, accounts)}) as counted using (time, account, attempts)
      where topic = ${topic} and account in ${accounts.length > 0 ? accounts : [""]} and span = ${span}`,
  );
  return found.map((stored) => ({ ...stored, to: stored.from + step }));
}

function gapsIn(range: TimeRange, filled: readonly TimeRange[]): TimeRange[] {
  const edges = [{ from: 0, to: range.from }, ...filled.toSorted((a, b) => a.from - b.from), { from: range.to, to: 0 }];
  return edges
    .slice(1)
    .map(({ from }, at) => ({ from: edges[at]?.to ?? from, to: from }))
    .filter(({ from, to }) => from < to);
}

/** What is stored of a range, and the calls that must be read for the rest. */
interface Cover {
  stored: Stored[];
  unread: { gaps: TimeRange[]; account?: string[] }[];
}

async function coverAll(db: Executor, topic: TopicName, range: TimeRange): Promise<Cover> {
  const days = await readStored(db, topic, "day", [range]);
  const stored = days.concat(await readStored(db, topic, "hour", gapsIn(range, days)));
  return { stored, unread: [{ gaps: gapsIn(range, stored) }] };
}

/** Only an account's busy days are stored, but a day that is empty for all is empty for each. Accounts with the same gaps are read together. */
async function coverAccounts(db: Executor, topic: TopicName, range: TimeRange, accounts: string[]): Promise<Cover> {
  const { isRare }: Topic = TOPICS[topic];
  const empty = isRare
    ? (await readStored(db, topic, "day", [range])).filter(({ tallies }) => tallies.length === 0)
    : [];
  const stored = await readStored(db, topic, "day", gapsIn(range, empty), accounts);
  const own = grouped(stored, ({ account }) => account);
  const alike = grouped(accounts, (account) => JSON.stringify(gapsIn(range, empty.concat(own.get(account) ?? []))));
  return { stored, unread: [...alike].map(([gaps, account]) => ({ gaps: JSON.parse(gaps), account })) };
}

/** The tallies of some accounts, or else of all. `wanted` is a condition on `calls` that spares reading the others. */
export async function tallyRange(
  db: Executor,
  topic: TopicName,
  range: TimeRange,
  accounts: string[],
  wanted: SQL = sql`true`,
): Promise<Tally[]> {
  const { stored, unread } = await (accounts.length > 0
    ? coverAccounts(db, topic, range, accounts)
    : coverAll(db, topic, range));
  const tallies = stored.map((each) => each.tallies);
  for (const { gaps, account } of unread.filter((each) => each.gaps.length > 0))
    tallies.push(await tallyCalls(db, topic, sql`${inRanges(gaps)} and ${hasLabels({ account })} and ${wanted}`));
  return tallies.flat();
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
  const ofSources = unweighed(among("source_id", groups.keys()));
  const tallies = conversation?.length
    ? await tallyCalls(
        db,
        topic,
        sql`${inScope({ ...range, filters: { account: accounts, conversation } })} and ${ofSources}`,
      )
    : await tallyRange(db, topic, range, [...new Set(accounts)], ofSources);
  const matching = tallies.filter(({ source }) => groups.has(source));
  const names = Object.keys(TOPICS[topic].sums);
  return addUp(matching, ({ source, name }) => `${name === null} ${groups.get(source)}\n${name}`).map(
    ({ source, name, counts, latest }) => ({
      group: groups.get(source) as string,
      name,
      counts: Object.fromEntries(names.map((sum, at) => [sum, counts[at]])) as BreakdownRow<Name>["counts"],
      latest,
    }),
  );
}
