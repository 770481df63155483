import type { MetricsRow } from "@/metrics/query";
import type { Series } from "../charts/series";
import type { Figure } from "./figures";

export function seriesOf(figure: Figure, rows: readonly MetricsRow[]): Series {
  const points = rows.map((row) => {
    const { value, text, detail } = figure.read(row);
    return { time: Date.parse(row.time ?? ""), value, text, detail };
  });
  return { label: figure.label, color: figure.color, points };
}
