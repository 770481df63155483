"use client";

import type { ReactNode } from "react";
import { DefaultZIndexes, usePlotArea, useXAxisScale, ZIndexLayer } from "recharts";
import { MARKER_COLORS } from "./legend";
import type { Bucket } from "./series";

/** Plain shapes, because each `ReferenceLine` that mounts makes the whole chart work out its layout again. */
export function MarkerLines({ buckets }: { buckets: readonly Bucket[] }): ReactNode {
  const scale = useXAxisScale();
  const area = usePlotArea();
  if (!scale || !area) return null;
  return (
    <ZIndexLayer zIndex={DefaultZIndexes.line}>
      {buckets.map(({ time, markers }) => {
        if (markers.length === 0) return null;
        const alert = markers.some(({ kind }) => kind === "alert");
        const color = MARKER_COLORS[alert ? "alert" : "release"];
        return (
          <g key={time} transform={`translate(${scale(time, { position: "middle" }) ?? 0} ${area.y})`}>
            <line y2={area.height} stroke={color} strokeOpacity={0.6} strokeDasharray="3 3" />
            <text y={-1} textAnchor="middle" fontSize={8} fill={color}>
              {alert ? "▼" : "●"}
            </text>
          </g>
        );
      })}
    </ZIndexLayer>
  );
}
