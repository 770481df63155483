"use client";

import { memo, type PointerEvent, type ReactNode, useMemo, useRef, useState } from "react";
import {
  Area,
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceArea,
  ReferenceLine,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";
import { INTERVAL_MS, type Interval, type TimeRange } from "@/domain/time";
import { formatCompact, formatCount, formatRate } from "../ui/format";
import { ChartTooltip } from "./chart-tooltip";
import { MarkerLines } from "./marker-lines";
import { type Bucket, type Marker, type Series, spanLabel, tickLabel, timeTicks, toBuckets } from "./series";
import { useTurn } from "./use-turn";
import { useZoom, ZOOM_HINT } from "./use-zoom";

export interface PlotProps {
  label: string;
  series: readonly Series[];
  range: TimeRange;
  interval: Interval;
  /** The width of a point, where that is several intervals. */
  step?: number;
  unit: "rate" | "count";
  /** Bars, one on another, in place of lines. */
  stacked?: boolean;
  markers?: readonly Marker[];
  /** A level drawn across the chart. */
  threshold?: number;
  /** Called with the range to show next. */
  onZoom?: (range: TimeRange) => void;
}

/** Past this, bars are too thin to tell apart, and one stepped shape draws far faster. */
const MOST_BARS = 90;
const MOST_TICKS = 8;
const AXIS = { tick: { fill: "var(--color-muted)", fontSize: 11 }, tickLine: false };
const MARGIN = { top: 18, right: 8, bottom: 0, left: 0 };
const Y_AXIS_WIDTH = 44;

function drawsBars(buckets: readonly Bucket[], stacked?: boolean): boolean {
  return Boolean(stacked) && buckets.length <= MOST_BARS;
}

/** Bars share the width, while a line has a point at each edge. */
function timeAt({ clientX, currentTarget }: PointerEvent<HTMLElement>, buckets: Bucket[], bars: boolean): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  const share = (clientX - left - Y_AXIS_WIDTH) / (width - Y_AXIS_WIDTH - MARGIN.right);
  const index = bars ? Math.floor(share * buckets.length) : Math.round(share * (buckets.length - 1));
  return buckets[Math.min(Math.max(index, 0), buckets.length - 1)]?.time ?? 0;
}

function drawSeries(buckets: Bucket[], { color, label, dashed }: Series, index: number, stacked?: boolean): ReactNode {
  const dataKey = (bucket?: Bucket): number | null => bucket?.points[index]?.value ?? null;
  const shared = { dataKey, name: label, isAnimationActive: false };
  if (drawsBars(buckets, stacked)) return <Bar key={index} {...shared} stackId="all" fill={color} maxBarSize={40} />;
  if (stacked) {
    const height = (bucket: Bucket): number => dataKey(bucket) ?? 0;
    return (
      <Area
        key={index}
        {...shared}
        dataKey={height}
        stackId="all"
        type="step"
        fill={color}
        fillOpacity={1}
        stroke="none"
        activeDot={false}
      />
    );
  }
  // A point between two gaps has no line to show it.
  const loneDot = ({ index: at, cx, cy }: { index: number; cx?: number; cy?: number }): ReactNode =>
    dataKey(buckets[at]) !== null &&
    dataKey(buckets[at - 1]) === null &&
    dataKey(buckets[at + 1]) === null && <circle key={at} cx={cx} cy={cy} r={2.5} fill={color} />;
  return (
    <Line
      key={index}
      {...shared}
      stroke={color}
      strokeWidth={1.75}
      strokeLinejoin="round"
      strokeDasharray={dashed ? "4 3" : undefined}
      dot={loneDot}
      activeDot={{ r: 3.5, stroke: "var(--color-surface)" }}
    />
  );
}

export const Plot = memo(function Plot({
  label,
  series,
  range,
  interval,
  step = INTERVAL_MS[interval],
  unit,
  stacked,
  markers,
  threshold,
  onZoom,
}: PlotProps): ReactNode {
  const buckets = useMemo(
    () => toBuckets(series, markers ?? [], range, interval, step),
    [series, markers, range, interval, step],
  );
  const shapes = useMemo(
    () => series.map((one, index) => drawSeries(buckets, one, index, stacked)),
    [buckets, series, stacked],
  );
  // The frame and the series take a turn each: together, the first chart's would block the page.
  const framed = useTurn(true);
  const flat = !series.some(({ points }) => points.some(({ value }) => value));

  const active = useRef<number>(undefined);
  const { drag, handlers } = useZoom({
    times: buckets.map(({ time }) => time),
    step,
    range,
    timeAt: (event) => timeAt(event, buckets, drawsBars(buckets, stacked)),
    activeTime: () => active.current,
    onZoom,
  });
  // The crosshair keeps its index through a zoom, which is then another time. It hides until it is aimed again.
  const view = `${range.from} ${range.to}`;
  const [aimedAt, setAimedAt] = useState<string>();
  const aim = (): void => setAimedAt(view);

  return (
    <div
      className="size-full touch-pan-y"
      onPointerMoveCapture={aim}
      onPointerDownCapture={aim}
      onKeyDownCapture={aim}
      onFocusCapture={aim}
      {...handlers}
    >
      <ComposedChart
        responsive
        aria-label={label}
        data={buckets}
        margin={MARGIN}
        syncId="time"
        syncMethod="value"
        barCategoryGap="12%"
        // Charts share a crosshair, but only the one in use shows its tooltip.
        className="group/chart size-full select-none [&_g]:outline-none [&_svg:not(:focus-visible)]:outline-none"
        style={{ cursor: onZoom ? "crosshair" : undefined }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" strokeOpacity={0.7} />
        <XAxis
          {...AXIS}
          dataKey="time"
          height={22}
          minTickGap={16}
          stroke="var(--color-line-strong)"
          ticks={timeTicks(buckets, step, MOST_TICKS)}
          interval="preserveStartEnd"
          tickFormatter={(time: number) => tickLabel(Math.max(time, range.from), step)}
        />
        <YAxis
          {...AXIS}
          width={Y_AXIS_WIDTH}
          niceTicks="snap125"
          interval={0}
          axisLine={false}
          allowDecimals={unit === "rate"}
          domain={[0, flat ? (unit === "rate" ? 0.04 : 4) : "auto"]}
          tickFormatter={unit === "rate" ? formatRate : formatCompact}
        />
        <Tooltip
          active={aimedAt === view ? undefined : false}
          isAnimationActive={false}
          filterNull={false}
          cursor={{ stroke: "var(--color-line-strong)" }}
          wrapperStyle={{ zIndex: 10 }}
          content={({ active: shown, label: time }) => {
            const bucket = shown && buckets.find((one) => one.time === time);
            active.current = bucket ? bucket.time : undefined;
            return (
              bucket && (
                <div className="hidden in-aria-busy:hidden! group-focus-within/chart:block group-hover/chart:block">
                  <ChartTooltip
                    bucket={bucket}
                    series={series}
                    title={spanLabel(bucket.time, step, range)}
                    format={unit === "rate" ? formatRate : formatCount}
                    hint={onZoom && ZOOM_HINT}
                  />
                </div>
              )
            );
          }}
        />
        <MarkerLines buckets={buckets} />
        {framed && shapes}
        {threshold !== undefined && (
          <ReferenceLine y={threshold} stroke="var(--color-danger)" strokeDasharray="4 3" ifOverflow="extendDomain" />
        )}
        {drag && drag.start !== drag.end && (
          <ReferenceArea x1={drag.start} x2={drag.end} fill="var(--color-accent)" fillOpacity={0.12} />
        )}
      </ComposedChart>
    </div>
  );
});
