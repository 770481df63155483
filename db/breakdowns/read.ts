/** A breakdown is exact: a stored hour or day is used only while no call of it has come or gone. The rest is read from the calls. */
import { type SQL, sql } from "drizzle-orm";
import type { CallKey } from "@/domain/causes/report";
import type { Source } from "@/domain/conversations/call";
import type { QueryScope } from "@/domain/metrics/query";
import { ceilTo, floorTo, INTERVAL_MS, type TimeRange } from "@/domain/time";
import { analyticRows, type Executor, rows } from "../client";
import { among } from "../conversations/keys";
import { keptSince } from "../retention/periods";
import { hasLabels, inScope } from "../scope";
import { epochMs } from "../sql/time";
import { attemptsIn, inRanges, type Span } from "./spans";
import { addUp, type Tally, TOPICS, type TopicName, tallyCalls } from "./topics";

type Stored = TimeRange & { tallies: Tally[] };

async function readStored(
  db: Executor,
  topic: TopicName,
  span: Span,
  ranges: TimeRange[],
  account: string,
): Promise<Stored[]> {
  const step = INTERVAL_MS[span];
  const whole = ranges
    .map(({ from, to }) => ({ from: ceilTo(from, step), to: floorTo(to, step) }))
    .filter(({ from, to }) => from < to);
  if (whole.length === 0) return [];
  const found = await analyticRows<Omit<Stored, "to">>(
    db,
    sql`select ${epochMs("time")} as from, tallies
      from breakdowns join (${attemptsIn(span, whole, account)}) as counted using (time, attempts)
      where topic = ${topic} and account = ${account} and span = ${span}`,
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

/** The tallies of one account, or of all. `wanted` is a condition on `calls` that spares reading the others. */
export async function tallyRange(
  db: Executor,
  topic: TopicName,
  range: TimeRange,
  account: string,
  wanted: SQL = sql`true`,
): Promise<Tally[]> {
  const stored = await readStored(db, topic, "day", [range], account);
  if (!account) stored.push(...(await readStored(db, topic, "hour", gapsIn(range, stored), account)));
  const gaps = gapsIn(range, stored);
  const ofAccount = hasLabels(account ? { account: [account] } : {});
  const fresh =
    gaps.length > 0 ? await tallyCalls(db, topic, sql`${inRanges(gaps)} and ${ofAccount} and ${wanted}`) : [];
  return stored.flatMap(({ tallies }) => tallies).concat(fresh);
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
  const ofSources = among("source_id", groups.keys());

  const parts: Tally[][] = [];
  if (conversation?.length) {
    const named = inScope({ ...range, filters: { account: accounts, conversation } });
    parts.push(await tallyCalls(db, topic, sql`${named} and ${ofSources}`));
  } else {
    for (const account of new Set(accounts?.length ? accounts.filter(Boolean) : [""])) {
      parts.push(await tallyRange(db, topic, range, account, ofSources));
    }
  }
  const matching = parts.flat().filter(({ source }) => groups.has(source));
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
