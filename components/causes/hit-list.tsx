"use client";

import type { ReactNode } from "react";
import type { HitLabel, LabelCount } from "@/domain/causes/report";
import { DIMENSION_NAMES } from "../filters/dimension-names";
import { usePageScope } from "../filters/page-scope";
import { formatCount } from "../ui/format";

interface HitListProps {
  label: HitLabel;
  counts: readonly LabelCount[];
  total: number;
}

/** The values of one label that a cause hits most. Pressing one filters the page. */
export function HitList({ label, counts, total }: HitListProps): ReactNode {
  const { filterBy } = usePageScope();
  const others = counts.reduce((rest, { findings }) => rest - findings, total);
  return (
    <div>
      <h3 className="mb-1 font-medium text-muted text-xs">{DIMENSION_NAMES[label]}</h3>
      <ul aria-label={DIMENSION_NAMES[label]} className="flex flex-col gap-0.5">
        {counts.map(({ value, findings }) => (
          <li key={value}>
            <button
              type="button"
              title={`Filter by ${value}`}
              onClick={() => filterBy({ [label]: value })}
              className="relative flex min-h-7 w-full items-center justify-between gap-3 rounded px-2 hover:bg-subtle"
            >
              <span
                className="absolute inset-y-0 left-0 rounded bg-breaks/15"
                style={{ width: `${(100 * findings) / total}%` }}
              />
              <span className="wrap-anywhere relative line-clamp-3 text-left">{value}</span>
              <span className="relative tabular-nums">{formatCount(findings)}</span>
            </button>
          </li>
        ))}
        {others > 0 && (
          <li className="flex h-7 items-center justify-between px-2 text-muted">
            Others <span className="tabular-nums">{formatCount(others)}</span>
          </li>
        )}
      </ul>
    </div>
  );
}
