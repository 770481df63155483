"use client";

import { deriveMetrics, type Metrics } from "@/metrics/definitions";
import type { MetricsResult } from "@/metrics/query";
import type { Params } from "../api/request";
import type { ApiOptions, Loadable } from "../api/use-api";
import { useScopedApi } from "../api/use-scoped-api";

/** Tables are searched and sorted in the browser, so they hold no more rows than this. */
export const MOST_ROWS = 5_000;

export function useMetrics(params?: Params, options?: ApiOptions): Loadable<MetricsResult> {
  return useScopedApi("/api/v1/metrics", params, options);
}

export function totalOf({ rows }: MetricsResult): Metrics {
  return rows[0] ?? deriveMetrics({});
}
