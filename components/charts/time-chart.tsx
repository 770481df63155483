"use client";

import type { ReactNode } from "react";
import { Legend } from "./legend";
import { Plot, type PlotProps } from "./plot";
import { useTurn } from "./use-turn";

export type { Marker, Point, Series } from "./series";

interface TimeChartProps extends PlotProps {
  height?: number;
  legend?: boolean;
}

export function TimeChart(props: TimeChartProps): ReactNode {
  const { height = 200, legend = true, series, markers = [] } = props;
  const plot = useTurn(<Plot {...props} />);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <div style={{ height }}>{plot}</div>
      {legend && <Legend series={series} markers={markers} />}
    </div>
  );
}
