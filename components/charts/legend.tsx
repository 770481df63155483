import type { ReactNode } from "react";
import { Swatch } from "../ui/badge";
import type { Marker, Series } from "./series";

export const MARKER_COLORS = { release: "var(--color-other)", alert: "var(--color-danger)" };

export function Legend({ series, markers }: { series: readonly Series[]; markers: readonly Marker[] }): ReactNode {
  return (
    <ul className="flex flex-wrap gap-x-4 gap-y-1 text-muted text-xs">
      {series.map(({ label, color }) => (
        <li key={label} className="flex max-w-56 items-center gap-1.5">
          <Swatch color={color} />
          <span className="truncate">{label}</span>
        </li>
      ))}
      {[...new Set(markers.map(({ kind }) => kind))].map((kind) => (
        <li key={kind} className="flex items-center gap-1.5">
          <span aria-hidden style={{ color: MARKER_COLORS[kind] }} className="text-[8px]">
            {kind === "alert" ? "▼" : "●"}
          </span>
          {kind === "alert" ? "Alert fired" : "Release"}
        </li>
      ))}
    </ul>
  );
}
