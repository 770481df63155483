"use client";

import type { ReactNode } from "react";
import { DESCRIPTIONS } from "@/domain/metrics/descriptions";
import { SERIES_COLORS, seriesColor } from "../charts/colors";
import { TimeChart } from "../charts/time-chart";
import { usePageScope } from "../filters/page-scope";
import { Swatch } from "../ui/badge";
import { Empty, QueryView } from "../ui/states";
import { seriesOf } from "./figure-series";
import type { Figure } from "./figures";
import { mergeBuckets } from "./merge-buckets";
import { countBehind } from "./reading";
import { MOST_BUCKETS, useMetrics } from "./use-metrics";
import type { TimeAxis } from "./use-time-axis";

interface SplitChartProps {
  figure: Figure;
  by: "account" | "model";
  axis: TimeAxis;
  height: number;
}

/** One figure, as a line for each of the accounts or models that have the most of it. */
export function SplitChart({ figure, by, axis, height }: SplitChartProps): ReactNode {
  const { filterBy } = usePageScope();
  // Those with the most reporting calls would leave out the very ones that do not report.
  const sort = figure.metric === "coverage" ? "calls" : countBehind(figure.metric);
  const leaders = useMetrics({ group_by: by, sort, metrics: "calls", limit: SERIES_COLORS });
  const names = leaders.data?.rows.flatMap((row) => row[by] ?? []) ?? [];
  const buckets = useMetrics(
    { group_by: by, interval: axis.interval, [by]: names.toSorted(), limit: SERIES_COLORS * MOST_BUCKETS },
    { enabled: names.length > 0 },
  );

  return (
    <QueryView query={leaders} height={height}>
      {({ truncated }) =>
        names.length === 0 ? (
          <Empty title="No calls in this range" />
        ) : (
          <QueryView query={buckets} height={height}>
            {({ rows }) => {
              const series = names.map((name, index) => ({
                ...seriesOf(
                  figure,
                  mergeBuckets(
                    rows.filter((row) => row[by] === name),
                    axis.step,
                  ),
                ),
                label: name,
                color: seriesColor(index),
              }));
              return (
                <div className="flex flex-col gap-2">
                  <TimeChart
                    label={`${figure.label} by ${by}`}
                    unit={figure.unit}
                    legend={false}
                    series={series}
                    height={height}
                    {...axis}
                  />
                  <ul className="flex flex-wrap items-center gap-x-4 text-muted text-xs">
                    {series.map(({ label, color }) => (
                      <li key={label}>
                        <button
                          type="button"
                          title="Filter by this"
                          onClick={() => filterBy({ [by]: label })}
                          className="flex min-h-6 items-center gap-1.5 hover:text-ink"
                        >
                          <Swatch color={color} />
                          <span className="wrap-anywhere text-left">{label}</span>
                        </button>
                      </li>
                    ))}
                    {truncated && (
                      <li>
                        Top {names.length} by {DESCRIPTIONS[sort].name.toLowerCase()}
                      </li>
                    )}
                  </ul>
                </div>
              );
            }}
          </QueryView>
        )
      }
    </QueryView>
  );
}
