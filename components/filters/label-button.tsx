"use client";

import type { ReactNode } from "react";
import type { Dimension } from "@/domain/metrics/dimensions";
import { usePageScope } from "./page-scope";

/** A label's value, which filters the whole page when pressed. */
export function LabelButton({
  dimension,
  value,
  also,
}: {
  dimension: Dimension;
  value: string;
  also?: Partial<Record<Dimension, string>>;
}): ReactNode {
  const { filterBy } = usePageScope();
  return (
    <button
      type="button"
      title={`Filter by ${value}`}
      onClick={() => filterBy({ ...also, [dimension]: value })}
      className="block py-0.5 text-left font-medium underline-offset-2 hover:underline"
    >
      <span className="cell-name">{value}</span>
    </button>
  );
}
