import type { ReactNode } from "react";

/** A trend small enough for a table's cell: one bar a value. */
export function Sparkline({
  values,
  color,
  label,
}: {
  values: readonly number[];
  color: string;
  label: string;
}): ReactNode {
  const most = Math.max(...values, Number.MIN_VALUE);
  const bars = values.map((value, index) =>
    value > 0 ? `M${index + 0.5} 24v${-Math.max(1.5, (24 * value) / most)}` : "",
  );
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${values.length} 24`}
      preserveAspectRatio="none"
      className="h-6 w-28 border-b"
    >
      <path d={bars.join("")} stroke={color} strokeWidth={0.8} />
    </svg>
  );
}
