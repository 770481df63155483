/** The counts of calls that the rollups cannot give, because they go by something else than a label. */

import { type SQL, sql } from "drizzle-orm";
import type { CallSettings } from "@/domain/calls/record";
import { toolsIn } from "@/domain/calls/swallowed";
import type { CallKey } from "@/domain/causes/report";
import { BLOCK_COUNTERS, TOKEN_COUNTERS } from "@/domain/metrics/counters";
import type { Metric } from "@/domain/metrics/definitions";
import { unpackBlocks } from "../calls/stored-lists";
import { analyticRows, type Executor } from "../client";
import { countsTowards } from "../metrics/counts-towards";
import type { TOPIC_NAMES } from "../schema/breakdowns";
import { isoTime } from "../sql/time";

/** What some calls of one source add up to. */
export interface Tally {
  source: string;
  name: string | null;
  /** In the order of its topic's `sums`. */
  counts: number[];
  latest?: CallKey;
}

export interface Topic {
  /** Over the columns of `calls`, like the rest. */
  where: SQL;
  /** Stored rows hold their positions, so a change of them needs a migration that empties the table. */
  sums: Record<string, string | SQL>;
  /** Text that tells the calls apart, beside their source and settings. */
  by?: string;
  /** The tallies of calls that are alike. By default there is one, named by that text. */
  split?: (alike: Tally, settings: CallSettings) => Tally[];
  keepsLatest?: true;
}

export type TopicName = (typeof TOPIC_NAMES)[number];

const counting = <Name extends string>(...names: Name[]): Record<Name, string> =>
  Object.fromEntries(names.map((name) => [name, `count(${name})`])) as Record<Name, string>;

/** The metrics to which a call can add more than 1, so that their totals do not say how many calls have any. */
export const AMOUNTS: readonly Metric[] = [...TOKEN_COUNTERS, ...BLOCK_COUNTERS, "dropped_blocks"];

export const TOPICS = {
  displays: {
    where: countsTowards("calls"),
    sums: {
      ...counting("calls", "tool_call_responses", "swallowed_responses", "swallowed_hidden_responses"),
      ...counting("undetermined_responses", "trigger_known_calls", "interjections", "swallowed_replies"),
    },
    split: (alike, { thinking_type, thinking_display = null }) => [
      { ...alike, name: thinking_type === "between_tools" ? thinking_type : thinking_display },
    ],
  },
  tools: {
    where: countsTowards("tool_call_responses"),
    sums: { responses: "count(*)", swallowed: "0", hidden: "0" },
    // Only whether a block has text matters, so responses that differ in their lengths are read as one.
    by: `regexp_replace(content::text, '",[1-9][0-9]*', '",1', 'g')`,
    split: ({ source, name, counts: [responses = 0] }, settings) =>
      toolsIn({ ...settings, content: unpackBlocks(JSON.parse(name ?? "[]")) }).map(({ tool, swallowed, hidden }) => ({
        ...{ source, name: tool },
        counts: [responses, responses * swallowed, responses * hidden],
      })),
  },
  unlinked: {
    where: sql`conversation is null and outlined_calls is null and ${countsTowards("calls")}`,
    sums: { calls: "count(*)" },
  },
  hints: {
    where: sql`${countsTowards("prefix_mismatch_calls")} and outlined_calls is null`,
    sums: { calls: "count(*)" },
    by: "json_build_array(details->>'error_hint', details->>'mismatch_hint')::text",
    keepsLatest: true,
  },
  amounts: {
    where: countsTowards(...AMOUNTS),
    sums: Object.fromEntries(AMOUNTS.map((name) => [name, sql`count(*) filter (where ${countsTowards(name)})`])),
  },
} satisfies Record<TopicName, Topic>;

/** Adds up tallies by their name and their source's group. One whose source has no group is left out. */
export class TallySums {
  private readonly groups = new Map<string, Map<Tally["name"], Tally>>();

  constructor(private readonly groupOf: (source: string) => string | undefined = (source) => source) {}

  readonly add = ({ source, name, counts, latest }: Tally): void => {
    const group = this.groupOf(source);
    if (group === undefined) return;
    const own = this.groups.get(group) ?? new Map<Tally["name"], Tally>();
    if (own.size === 0) this.groups.set(group, own);
    const sum = own.get(name);
    if (!sum) return void own.set(name, { source, name, counts: [...counts], latest });
    for (let at = 0; at < counts.length; at++) (sum.counts[at] as number) += counts[at] as number;
    if (latest && sum.latest && latest.time + latest.id > sum.latest.time + sum.latest.id) sum.latest = latest;
  };

  all(): Tally[] {
    return [...this.groups.values()].flatMap((own) => [...own.values()]);
  }
}

type OfAccount = Tally & { account: string };

/** Tallies the rows of `calls` for which a condition holds. A source may have several tallies of one name. */
export async function tallyCalls(
  db: Executor,
  name: TopicName,
  condition: SQL,
  { byAccount = false } = {},
): Promise<OfAccount[]> {
  const { where, sums, by = "null::text", split, keepsLatest }: Topic = TOPICS[name];
  const counts = Object.values(sums).map((sum) => (typeof sum === "string" ? sql.raw(sum) : sum));
  const latest = keepsLatest ? sql`max(${isoTime("time")} || id collate "C")` : sql`null::text`;
  const found = await analyticRows<
    Omit<OfAccount, "latest"> & { settings: CallSettings | null; latest: string | null }
  >(
    db,
    sql`with alike as materialized (
        select source_id as source, ${sql.raw(split ? "settings_id" : "null::bigint")} as settings_id,
          ${sql.raw(by)} collate "C" as name, ${sql.raw(byAccount ? "account" : "''::text")} as account,
          array[${sql.join(counts, sql`, `)}]::float8[] as counts, ${latest} as latest
        from calls where ${condition} and ${where} group by 1, 2, 3, 4)
      select source, name, account, to_json(counts) as counts, latest, settings
      from alike left join call_settings on id = settings_id`,
  );
  const timeLength = new Date(0).toISOString().length;
  return found.flatMap(({ settings, latest: key, account, ...alike }) => {
    if (split) return split(alike, settings ?? {}).map((tally) => ({ account, ...tally }));
    return { account, ...alike, ...(key && { latest: { id: key.slice(timeLength), time: key.slice(0, timeLength) } }) };
  });
}
