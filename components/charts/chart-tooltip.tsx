import type { ReactNode } from "react";
import { Swatch } from "../ui/badge";
import type { Bucket, Series } from "./series";

const MARKERS_SHOWN = 4;

interface ChartTooltipProps {
  bucket: Bucket;
  series: readonly Series[];
  title: string;
  format: (value: number) => string;
  hint?: string;
}

export function ChartTooltip({ bucket, series, title, format, hint }: ChartTooltipProps): ReactNode {
  const markers = [
    ...new Set(bucket.markers.map(({ kind, label }) => `${kind === "alert" ? "Alert" : "Release"}: ${label}`)),
  ];
  return (
    <div role="status" className="floating flex max-w-[min(22rem,70vw)] flex-col gap-1 px-3 py-2 text-xs">
      <p className="font-medium">{title}</p>
      {series.map(({ label, color }, index) => {
        const point = bucket.points[index];
        return (
          <p key={label} className="flex items-center gap-1.5 whitespace-nowrap tabular-nums">
            <Swatch color={color} />
            <span className="wrap-anywhere mr-auto line-clamp-3 whitespace-normal pr-3">{label}</span>
            <span className="font-medium">
              {point?.text ?? (point?.value == null ? "no data" : format(point.value))}
            </span>
            {point?.detail && <span className="text-muted">{point.detail}</span>}
          </p>
        );
      })}
      {markers.slice(0, MARKERS_SHOWN).map((marker) => (
        <p key={marker} className="truncate text-muted">
          {marker}
        </p>
      ))}
      {markers.length > MARKERS_SHOWN && <p className="text-muted">and {markers.length - MARKERS_SHOWN} more</p>}
      {hint && <p className="border-t pt-1 text-muted">{hint}</p>}
    </div>
  );
}
