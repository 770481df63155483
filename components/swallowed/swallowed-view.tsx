"use client";

import type { ReactNode } from "react";
import type { Metric, Metrics } from "@/domain/metrics/definitions";
import { useScopedApi } from "../api/use-scoped-api";
import { NoCalls } from "../call-parts/no-calls";
import { ChartCard } from "../metrics/chart-card";
import { SWALLOWED_CHART } from "../metrics/charts";
import { FigureLink } from "../metrics/figure-link";
import { type Figure, figureOf, SUMMARISED } from "../metrics/figures";
import { totalOf, useMetrics } from "../metrics/use-metrics";
import { useTimeAxis } from "../metrics/use-time-axis";
import { Card } from "../ui/card";
import { QueryView } from "../ui/states";
import { Stats } from "../ui/stats";
import { Incidence } from "./incidence";
import { Remedy } from "./remedy";
import { Replies } from "./replies";
import { SilentRuns } from "./silent-runs";
import { Tools } from "./tools";

/** The current hour of these figures is read from single calls, so they cost more than totals do. */
const BREAKDOWN_REFRESH_MS = 60_000;

const TOTALS: readonly Figure[] = [
  figureOf("swallowed_reply_rate", "Swallowed replies"),
  figureOf("swallowed_hidden_rate", "Hidden"),
  SUMMARISED,
  ...(["undetermined_responses", "empty_responses"] satisfies Metric[]).map((metric) => figureOf(metric)),
];

const CHART = { ...SWALLOWED_CHART, title: "Over time", beside: [] };

function Figures({ totals, mayAlert }: { totals: Metrics; mayAlert: boolean }): ReactNode {
  const breakdown = useScopedApi("/api/v1/swallowed-text", {}, { refreshMs: BREAKDOWN_REFRESH_MS });
  const axis = useTimeAxis(totals.calls);
  return (
    <>
      <Stats
        stats={TOTALS.map((figure) => ({
          name: figure.label,
          meaning: figure.meaning,
          value: <FigureLink figure={figure} row={totals} detailClassName="block font-normal tracking-normal" />,
        }))}
      />
      <Replies totals={totals} mayAlert={mayAlert} />
      <Remedy />
      <ChartCard chart={CHART} height={140} {...{ totals, axis, mayAlert }} />
      <Incidence breakdown={breakdown} />
      <div className="grid items-start gap-4 xl:grid-cols-2">
        <Tools breakdown={breakdown} />
        <SilentRuns breakdown={breakdown} />
      </div>
    </>
  );
}

export function SwallowedView({ mayAlert }: { mayAlert: boolean }): ReactNode {
  return (
    <QueryView query={useMetrics()} height={520}>
      {(result) =>
        result.rows.length > 0 ? (
          <Figures totals={totalOf(result)} mayAlert={mayAlert} />
        ) : (
          <Card>
            <NoCalls fromTotals />
          </Card>
        )
      }
    </QueryView>
  );
}
