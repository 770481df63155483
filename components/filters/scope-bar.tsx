"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { REFRESH_MS } from "../api/use-api";
import { Button } from "../ui/button";
import { DIMENSION_NAMES, FILTER_DIMENSIONS } from "./dimension-names";
import { EnvironmentSelect } from "./environment-select";
import { FilterChip } from "./filter-chip";
import { FilterPicker } from "./filter-picker";
import { RangePicker } from "./range-picker";
import { useScope } from "./scope";

/** The environment, range and filters of a page. `children` are the page's own controls. */
export function ScopeBar({ children }: { children?: ReactNode }): ReactNode {
  const { filters, setFilter, clearFilters, live, setLive, rangeProblem } = useScope();
  const chips = FILTER_DIMENSIONS.flatMap((dimension) =>
    (filters[dimension] ?? []).map((value, _, values) => (
      <FilterChip
        key={`${dimension} ${value}`}
        name={DIMENSION_NAMES[dimension]}
        value={value}
        onRemove={() =>
          setFilter(
            dimension,
            values.filter((other) => other !== value),
          )
        }
      />
    )),
  );
  return (
    <section
      aria-label="Range and filters"
      className="top-0 z-20 -my-2 flex flex-wrap items-center gap-2 bg-page py-2 lg:sticky"
    >
      <EnvironmentSelect />
      <RangePicker />
      <FilterPicker />
      {chips}
      {chips.length > 1 && (
        <Button variant="ghost" onClick={clearFilters}>
          Clear filters
        </Button>
      )}
      {children}
      <Button
        variant="ghost"
        className="ml-auto"
        title={live ? `Refreshes every ${REFRESH_MS / 1000} seconds. Press to pause.` : "Press to resume."}
        onClick={() => setLive(!live)}
      >
        <span className={clsx("size-2 rounded-full", live ? "bg-coverage" : "bg-other")} />
        {live ? "Live" : "Paused"}
      </Button>
      {rangeProblem && (
        <p role="alert" className="w-full text-danger">
          The range in the address was not used. {rangeProblem}
        </p>
      )}
    </section>
  );
}
