"use client";

import type { ReactNode } from "react";
import type { Params } from "../api/types";
import { useRead } from "../api/use-api";
import { usePageScope } from "../filters/page-scope";
import { formatAttempts, plural } from "../ui/format";

/** How long a list is, in the overview's words. */
export function CallCount({ params }: { params: Params }): ReactNode {
  const refreshMs = usePageScope().live ? undefined : false;
  const metric = params.metric ?? "calls";
  const counted = useRead("/api/v1/calls/count", { ...params, metric }, { refreshMs }).data;
  const failed = useRead(
    "/api/v1/calls/count",
    { ...params, metric: "failed_calls" },
    { refreshMs, enabled: !params.metric },
  ).data;
  if (!counted) return null;
  if (params.metric) {
    const noun = metric === "calls" ? "call" : metric === "failed_calls" ? "failure" : "attempt";
    return plural(counted.count, noun);
  }
  return failed && formatAttempts(counted.count, failed.count);
}
