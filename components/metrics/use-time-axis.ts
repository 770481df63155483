"use client";

import { ceilTo, type Interval, type TimeRange } from "@/domain/time";
import type { Marker } from "../charts/series";
import { usePageScope } from "../filters/page-scope";
import { countedRange } from "../filters/range";
import { useAlertMarkers, useReleaseMarkers } from "./markers";
import { stepFor } from "./merge-buckets";

/** What a page's charts share, so that one crosshair runs through all of them. */
export interface TimeAxis {
  range: TimeRange;
  interval: Interval;
  step: number;
  markers: Marker[];
  onZoom: (range: TimeRange) => void;
}

export function useTimeAxis(calls: number): TimeAxis {
  const { range: asked, preset, interval, now, setRange, environments } = usePageScope();
  const range = countedRange(asked, Date.parse(environments.data?.calls_kept_since ?? ""));
  const step = stepFor(range, interval, calls);
  return {
    // A preset runs to the end of the day, most of which may be still to come.
    range: preset ? { from: range.from, to: Math.min(range.to, ceilTo(now + 1, step)) } : range,
    interval,
    step,
    markers: [...useAlertMarkers(), ...useReleaseMarkers()],
    onZoom: setRange,
  };
}
