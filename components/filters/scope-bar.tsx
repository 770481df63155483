"use client";

import clsx from "clsx";
import { X, ZoomOut } from "lucide-react";
import { type ReactNode, useEffect } from "react";
import { useOutage } from "../api/outage";
import { REFRESH_MS } from "../api/use-api";
import { Button } from "../ui/button";
import { Select } from "../ui/field";
import { DIMENSION_NAMES, FILTER_DIMENSIONS } from "./dimension-names";
import { FilterPicker } from "./filter-picker";
import { OtherEnvironments } from "./other-environments";
import { usePageScope } from "./page-scope";
import { zoomOut } from "./range";
import { RangePicker } from "./range-picker";

interface ScopeBarProps {
  /** The page's own controls. */
  children?: ReactNode;
}

/** The environment, range and filters of a page. */
export function ScopeBar({ children }: ScopeBarProps): ReactNode {
  const { filters, setFilter, clearFilters, live, setLive, rangeProblem, preset, range, now, setRange } =
    usePageScope();
  const outage = useOutage();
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
    <section aria-label="Range and filters" className="flex flex-wrap items-center gap-2">
      <EnvironmentSelect />
      <RangePicker />
      {!preset && (
        <Button variant="ghost" onClick={() => setRange(zoomOut(range, now))}>
          <ZoomOut aria-hidden />
          Zoom out
        </Button>
      )}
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
        <span className={clsx("size-2 rounded-full", outage ? "bg-danger" : live ? "bg-coverage" : "bg-other")} />
        {outage ? "Not updating" : live ? "Live" : "Paused"}
      </Button>
      <OtherEnvironments />
      {rangeProblem && (
        <p role="alert" className="w-full text-danger">
          The range in the address was not used. {rangeProblem}
        </p>
      )}
    </section>
  );
}

export function EnvironmentSelect(): ReactNode {
  const { environments, filters, setFilter, pinEnvironment } = usePageScope();
  useEffect(pinEnvironment, [pinEnvironment]);
  const known = environments.data?.environments ?? [];
  const chosen = filters.environment ?? [];
  if (known.length === 0 && chosen.length === 0) return null;

  // An option's value is its list as JSON, so that no environment's name can be taken for "all".
  const choices = [chosen, ...known.map((name) => [name]), []];
  const options = new Map(choices.map((names) => [JSON.stringify(names), names.join(", ") || "All environments"]));
  return (
    <Select
      aria-label="Environment"
      className="max-w-48 font-medium"
      value={JSON.stringify(chosen)}
      onChange={(event) => setFilter("environment", JSON.parse(event.target.value))}
    >
      {[...options].map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </Select>
  );
}

export function FilterChip({
  name,
  value,
  onRemove,
}: {
  name: string;
  value: string;
  onRemove: () => void;
}): ReactNode {
  return (
    <button
      type="button"
      aria-label={`Remove filter ${name} ${value}`}
      onClick={onRemove}
      className="inline-flex min-h-8 max-w-full items-center gap-1.5 rounded-md bg-accent/10 px-2.5 hover:bg-accent/15"
    >
      <span className="text-accent">{name}</span>
      <span className="wrap-anywhere text-left font-medium">{value}</span>
      <X aria-hidden className="size-3.5 shrink-0 text-muted" />
    </button>
  );
}
