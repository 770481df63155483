"use client";

import type { ReactNode } from "react";
import type { CauseDetail, CauseSummary } from "@/domain/causes/report";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { ONE_TIME, RECURRING } from "../cause-parts/badges";
import { useCountLinks } from "../cause-parts/use-cause-href";
import { COLORS } from "../charts/colors";
import { type Marker, type Series, TimeChart } from "../charts/time-chart";
import { usePageScope } from "../filters/page-scope";
import { bucketsOf } from "../filters/range";
import { formatAgo, formatCount, formatTime, plural } from "../ui/format";
import { Link } from "../ui/link";
import { metricStat, type Stat, Stats } from "../ui/stats";
import { Term } from "../ui/term";

const REFUSALS =
  "Attempts that the API refused with a 400 about their thinking. A fault counts once, however often it is retried.";

function Count({ count, href }: { count: number; href: string }): ReactNode {
  return count === 0 ? (
    "0"
  ) : (
    <Link className="link" href={href}>
      {formatCount(count)}
    </Link>
  );
}

/** A cause can hold breaks, refusals and calls that left thinking out. Each kind that it has gets its figure. */
function useFindingStats(summary: CauseSummary): Stat[] {
  const { cause, findings, one_time, breaks, one_time_breaks, newly_stale_blocks, stripped_blocks, outcomes } = summary;
  const links = useCountLinks(summary);
  const kinds = (all: number, once: number): ReactNode => (
    <>
      {formatCount(all - once)} <Term explanation={RECURRING}>recurring</Term>, {formatCount(once)}{" "}
      <Term explanation={ONE_TIME}>one-time</Term>
    </>
  );
  const stats: Stat[] = [];
  if (outcomes.refused > 0) {
    const value = <Count count={outcomes.refused} href={links.calls({ outcome: "refused" })} />;
    const detail = outcomes.refused === findings && kinds(findings, one_time);
    stats.push({ name: "Refusals", meaning: REFUSALS, value, detail });
  }
  if (breaks > 0) {
    const value = <Count count={breaks} href={links.calls({ metric: "breaks" })} />;
    stats.push(metricStat("breaks", value, kinds(breaks, one_time_breaks)));
    stats.push(metricStat("newly_stale_blocks", formatCount(newly_stale_blocks)));
  }
  if (cause === "thinking_stripped") {
    const value = <Count count={stripped_blocks} href={links.calls()} />;
    stats.push(metricStat("stripped_blocks", value, `on ${plural(findings, "call")}`));
  }
  return stats;
}

export function CauseStats({ summary, now }: { summary: CauseSummary; now: number }): ReactNode {
  const { conversations, accounts, first_seen, first_release, last_seen, recurring_since, since_release } = summary;
  const links = useCountLinks(summary);
  const findingStats = useFindingStats(summary);
  const dated = (name: string, time: string, release: string): Stat => ({
    name,
    value: formatAgo(time, now),
    detail: `${formatTime(time)}${release === UNKNOWN_LABEL ? "" : `, release ${release}`}`,
  });
  const recurred = recurring_since && since_release && since_release !== first_release;
  return (
    <Stats
      stats={[
        {
          name: "Conversations",
          value: <Count count={conversations} href={links.conversations} />,
          detail: `in ${plural(accounts, "account")}`,
        },
        ...findingStats,
        dated("First seen", first_seen, first_release),
        ...(recurred ? [dated("Recurring since", recurring_since, since_release)] : []),
        { name: "Last seen", value: formatAgo(last_seen, now), detail: formatTime(last_seen) },
      ]}
    />
  );
}

const KINDS = [
  { kind: "recurring", label: "Recurring", color: COLORS.breaks },
  { kind: "one_time", label: "One-time, at a release", color: COLORS.calls },
] as const;

export function CauseTrend({ series, releases }: CauseDetail): ReactNode {
  const { range, interval, now, setRange } = usePageScope();
  const byTime = new Map(series.map((bucket) => [Date.parse(bucket.time), bucket]));
  const times = bucketsOf(range, interval).filter((time) => time <= now || byTime.has(time));
  const lines: Series[] = KINDS.map(({ kind, label, color }) => ({
    label,
    color,
    points: times.map((time) => ({ time, value: byTime.get(time)?.[kind] ?? 0 })),
  }));
  const markers = releases
    .filter(({ release }) => release !== UNKNOWN_LABEL)
    .map(({ release, first_seen }): Marker => ({ kind: "release", label: release, time: Date.parse(first_seen) }))
    .filter(({ time }) => time >= range.from && time < range.to);
  return (
    <TimeChart
      stacked
      label="This cause over time"
      unit="count"
      height={160}
      series={lines}
      range={range}
      interval={interval}
      markers={markers}
      onZoom={setRange}
    />
  );
}
