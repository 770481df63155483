"use client";

import type { ReactNode } from "react";
import type { CauseSummary } from "@/domain/causes/report";
import type { Metrics } from "@/domain/metrics/definitions";
import type { MetricsResult } from "@/domain/metrics/query";
import { NoCalls } from "../call-parts/no-calls";
import { usePageScope } from "../filters/page-scope";
import { ChartCard } from "../metrics/chart-card";
import {
  BREAKS_CHART,
  COVERAGE_CHART,
  DROPPED_CHART,
  ERRORS_CHART,
  MISMATCH_CHART,
  OUTCOMES_CHART,
  SWALLOWED_CHART,
} from "../metrics/charts";
import { totalOf, useMetrics } from "../metrics/use-metrics";
import { useTimeAxis } from "../metrics/use-time-axis";
import { Card } from "../ui/card";
import { formatRange, formatUtcDay } from "../ui/format";
import { Link } from "../ui/link";
import { Notice } from "../ui/notice";
import { QueryView } from "../ui/states";
import { Breakdown } from "./breakdown";
import { FiringBanner } from "./firing-banner";
import { Losses, LossesNotice } from "./losses";
import { Matrix } from "./matrix";
import { CoverageRemedies, ErrorRemedies } from "./remedies";
import { RescueNotice } from "./rescue-notice";
import { StuckConversations } from "./stuck-conversations";
import { TopCauses, useOpenCauses } from "./top-causes";
import { Totals } from "./totals";
import { DETAILS, useView } from "./view-switch";

function RollupsNotice({ result }: { result: MetricsResult }): ReactNode {
  if (result.from >= result.calls_kept_since) return null;
  return (
    <Notice>
      Calls before {formatUtcDay(result.calls_kept_since)} are no longer kept, so that time is shown from daily totals,
      and its calls cannot be listed. The figures cover{" "}
      {formatRange({ from: Date.parse(result.from), to: Date.parse(result.to) })}.
    </Notice>
  );
}

interface ViewProps {
  totals: Metrics;
  mayAlert: boolean;
  causes: CauseSummary[];
}

function Summary({ totals, mayAlert, causes }: ViewProps): ReactNode {
  const { href } = usePageScope();
  const shared = { totals, mayAlert, axis: useTimeAxis(totals.calls) };
  return (
    <>
      <ChartCard chart={MISMATCH_CHART} height={170} {...shared} />
      <Matrix />
      <TopCauses open={causes} />
      <div className="grid gap-4 lg:grid-cols-2">
        <ChartCard chart={DROPPED_CHART} height={140} {...shared} />
        <ChartCard chart={SWALLOWED_CHART} height={140} {...shared} />
      </div>
      <Link href={href("/", DETAILS)} className="link self-start">
        More: coverage, errors, outcomes, breaks, and a breakdown by any label
      </Link>
    </>
  );
}

function Details({ totals, mayAlert }: ViewProps): ReactNode {
  const { href } = usePageScope();
  const shared = { totals, mayAlert, axis: useTimeAxis(totals.calls) };
  return (
    <>
      <div className="grid gap-4 lg:grid-cols-2">
        <ChartCard chart={COVERAGE_CHART} {...shared}>
          <CoverageRemedies totals={totals} />
        </ChartCard>
        <ChartCard chart={ERRORS_CHART} {...shared}>
          <ErrorRemedies totals={totals} />
        </ChartCard>
        <ChartCard chart={OUTCOMES_CHART} {...shared} />
        <ChartCard chart={BREAKS_CHART} {...shared}>
          <p className="border-t pt-3 text-muted">
            {totals.breaks === null ? (
              "Finding breaks needs the history outline, which the hooks, the proxy and imported captures send."
            ) : (
              <>
                <Link href={href("/causes")} className="link">
                  Causes
                </Link>{" "}
                names the edit behind each break, and its fix.
              </>
            )}
          </p>
        </ChartCard>
      </div>
      <Breakdown />
    </>
  );
}

function Figures({ result, ...shared }: Omit<ViewProps, "totals"> & { result: MetricsResult }): ReactNode {
  const { href, filters, preset, range } = usePageScope();
  const [view] = useView();
  const totals = totalOf(result);
  const View = view === "details" ? Details : Summary;
  return (
    <>
      <RollupsNotice result={result} />
      {totals.calls > 0 && totals.reporting_calls === 0 && (
        <Notice tone="warning">
          None of these calls reports whether thinking was lost, so the number of mismatches is unknown.{" "}
          {view === "summary" && (
            <Link href={href("/", DETAILS)} className="link">
              See the remedy
            </Link>
          )}
        </Notice>
      )}
      <RescueNotice totals={totals} />
      {/* The key keeps one view from being compared with the period before another. */}
      <Totals key={JSON.stringify([filters, preset ?? range])} totals={totals} />
      <View totals={totals} {...shared} />
    </>
  );
}

export function Overview({ mayAlert }: { mayAlert: boolean }): ReactNode {
  const [view] = useView();
  // The slowest request, so it does not wait for the totals.
  const causes = useOpenCauses(view === "summary");
  return (
    <>
      <FiringBanner />
      <StuckConversations />
      {view === "details" ? <Losses /> : <LossesNotice />}
      <QueryView query={useMetrics()} height={520}>
        {(result) =>
          result.rows.length > 0 ? (
            <Figures result={result} mayAlert={mayAlert} causes={causes} />
          ) : (
            <Card>
              <NoCalls fromTotals />
            </Card>
          )
        }
      </QueryView>
    </>
  );
}
