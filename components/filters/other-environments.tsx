"use client";

import clsx from "clsx";
import type { ReactNode } from "react";
import { isProduction } from "@/domain/environments";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import type { MetricsRow } from "@/domain/metrics/query";
import { useScopedApi } from "../api/use-scoped-api";
import { formatAttempts, formatRate, plural } from "../ui/format";
import { usePageScope } from "./page-scope";

const NAMED = 3;

function describe({ calls, failed_calls, prefix_mismatch_rate: rate }: MetricsRow): string {
  return formatAttempts(calls, failed_calls) + (rate ? `, ${formatRate(rate)} with a prefix mismatch` : "");
}

/** Says when calls in the range went to an environment that the page does not show. */
export function OtherEnvironments(): ReactNode {
  const { filters, environments, setFilter } = usePageScope();
  const shown = filters.environment;
  const hidden = environments.data?.environments.filter((name) => shown && !shown.includes(name)) ?? [];
  const { data } = useScopedApi(
    "/api/v1/metrics",
    { environment: undefined, group_by: "environment", metrics: "calls,failed_calls,prefix_mismatch_rate" },
    { enabled: hidden.length > 0 },
  );
  const others = (data?.rows ?? [])
    .map((row) => ({ name: row.environment ?? "", text: describe(row) }))
    .filter(({ name }) => hidden.includes(name))
    .sort((a, b) => Number(isProduction(b.name)) - Number(isProduction(a.name)));
  if (others.length === 0) return null;
  return (
    <p className="wrap-anywhere w-full text-muted text-xs">
      Not shown:{" "}
      {others.slice(0, NAMED).map(({ name, text }, index) => (
        <span key={name} className={clsx(isProduction(name) && "text-warning")}>
          {index > 0 && "; "}
          <button type="button" className="link" onClick={() => setFilter("environment", [name])}>
            {name === UNKNOWN_LABEL ? "calls that name no environment" : `environment ${name}`}
          </button>{" "}
          ({text})
        </span>
      ))}
      {others.length > NAMED && `; and ${plural(others.length - NAMED, "more environment")}`}.
    </p>
  );
}
