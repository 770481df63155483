"use client";

import { useState } from "react";
import type { LabelFilters } from "@/domain/alerts/rule";
import type { Dimension } from "@/domain/metrics/dimensions";
import { DAY_MS, floorTo, toIso } from "@/domain/time";
import type { ResultOf } from "../api/types";
import { useApi } from "../api/use-api";

export const RECENT_DAYS = 7;
export const MOST_VALUES = 5_000;

/** The recent calls with these labels, in every environment. Undefined until the answer for just these has come. */
export function useRecentCalls(
  filters: LabelFilters,
  groupBy: Dimension | undefined,
  enabled = true,
): ResultOf<"GET /api/v1/metrics">["rows"] | undefined {
  // Whole days are read from the totals.
  const [end] = useState(() => floorTo(Date.now(), DAY_MS) + DAY_MS);
  const range = { from: toIso(end - RECENT_DAYS * DAY_MS), to: toIso(end) };
  const { data, isPlaceholderData } = useApi(
    "/api/v1/metrics",
    { ...range, ...filters, group_by: groupBy, metrics: "calls,failed_calls", limit: MOST_VALUES },
    { enabled, refreshMs: false },
  );
  return isPlaceholderData ? undefined : data?.rows;
}
