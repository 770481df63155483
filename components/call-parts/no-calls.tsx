"use client";

import type { ReactNode } from "react";
import { FILTER_DIMENSIONS } from "../filters/dimension-names";
import { usePageScope } from "../filters/page-scope";
import { Button, ButtonLink } from "../ui/button";
import { formatUtcDay } from "../ui/format";
import { Empty } from "../ui/states";

/** Says why a page is empty, and offers the ways out. A page that is drawn `fromTotals` outlasts the calls. */
export function NoCalls({ fromTotals }: { fromTotals?: boolean }): ReactNode {
  const { environments, filters, range, preset, setRange, setFilter, clearFilters } = usePageScope();
  const known = environments.data?.environments;
  if (known?.length === 0) {
    return (
      <Empty
        title="No calls yet"
        action={
          <ButtonLink variant="primary" href="/setup">
            Set up a service
          </ButtonLink>
        }
      >
        Add the hook to your Anthropic client, and its calls appear here within seconds.
      </Empty>
    );
  }
  const actions = (
    <>
      {FILTER_DIMENSIONS.some((dimension) => filters[dimension]) && (
        <Button onClick={clearFilters}>Clear filters</Button>
      )}
      {preset !== "90d" && <Button onClick={() => setRange("90d")}>Show the last 90 days</Button>}
      {filters.environment && <Button onClick={() => setFilter("environment", [])}>Show all environments</Button>}
    </>
  );
  const keptSince = fromTotals ? 0 : Date.parse(environments.data?.calls_kept_since ?? "");
  const allExpired = range.to <= keptSince;
  return (
    <Empty title={allExpired ? "These calls have expired" : "No calls match"} action={actions}>
      {!allExpired && "Nothing was found in this range, with these filters. "}
      {range.from < keptSince &&
        `Calls before ${formatUtcDay(keptSince)} are no longer kept. The overview still has their totals.`}
    </Empty>
  );
}
