"use client";

import type { ReactNode } from "react";
import { CAUSE_DESCRIPTIONS } from "@/domain/causes/causes";
import type { CauseSummary } from "@/domain/causes/report";
import { COLORS } from "../charts/colors";
import { Sparkline } from "../charts/sparkline";
import { usePageScope } from "../filters/page-scope";
import { Swatch } from "../ui/badge";
import { formatAgo, formatCount, formatTime, plural } from "../ui/format";
import { Link } from "../ui/link";
import { CauseBadges } from "./badges";
import { SummaryHeadline } from "./headline";
import { outcomeShares } from "./outcomes";
import { useCauseHref, useCountLinks } from "./use-cause-href";

/** Stands above the link that covers the whole row. */
const COUNT_LINK = "relative inline-flex items-center gap-1.5 hover:text-ink hover:underline";

function Figure({ count, name }: { count: number; name: string }): ReactNode {
  return (
    <p className="md:w-24 md:text-right">
      <span className="block font-semibold text-base tabular-nums">{formatCount(count)}</span>{" "}
      <span className="block text-muted text-xs">{count === 1 ? name : `${name}s`}</span>
    </p>
  );
}

function CauseRow({ row }: { row: CauseSummary }): ReactNode {
  const { now, filters } = usePageScope();
  const causeHref = useCauseHref();
  const links = useCountLinks(row);
  const shares = outcomeShares(row);
  const allBreaks = row.breaks === row.findings;
  return (
    <li className="relative flex flex-col gap-x-6 gap-y-2 border-t px-4 py-3 last:rounded-b-xl hover:bg-page/60 md:flex-row md:items-center">
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Link href={causeHref(row)} className="wrap-anywhere font-semibold text-base after:absolute after:inset-0">
            {CAUSE_DESCRIPTIONS[row.cause].title}
          </Link>
          <CauseBadges summary={row} now={now} />
        </p>
        <p className="wrap-anywhere">
          <SummaryHeadline summary={row} />
          {filters.environment?.length !== 1 && <span className="text-muted"> in {row.environment}</span>}
        </p>
        <p className="flex flex-wrap items-center gap-x-3 text-muted text-xs leading-6">
          {shares.map(({ outcome, label, color, count }) => (
            <Link key={label} href={links.calls({ outcome })} className={COUNT_LINK}>
              <Swatch color={color} />
              {plural(count, allBreaks ? "break" : "fault")}, {label.toLowerCase()}
            </Link>
          ))}
          {row.cause === "thinking_stripped" && row.outcomes.refused < row.findings && (
            <Link href={links.calls()} className={COUNT_LINK}>
              {plural(row.findings, "call")}
              {shares.length > 0 && " in all"}
            </Link>
          )}
          <span>Last seen {formatAgo(row.last_seen, now)}</span>
          <span>First seen {formatTime(row.first_seen)}</span>
        </p>
      </div>
      <div className="flex items-center justify-between gap-4">
        <Sparkline
          values={row.trend}
          color={COLORS.breaks}
          label={`Trend of ${plural(row.findings, allBreaks ? "break" : "call")}`}
        />
        <Link href={links.conversations} className="relative hover:underline">
          <Figure count={row.conversations} name="conversation" />
        </Link>
        <Figure count={row.accounts} name="account" />
      </div>
    </li>
  );
}

export function CauseRows({ rows }: { rows: readonly CauseSummary[] }): ReactNode {
  return (
    <ol aria-label="Causes">
      {rows.map((row) => (
        <CauseRow key={JSON.stringify([row.environment, row.service, row.cause, row.path])} row={row} />
      ))}
    </ol>
  );
}
