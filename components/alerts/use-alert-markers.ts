"use client";

import type { AlertEvent } from "@/metrics/alert";
import { describeGroup } from "@/metrics/alert-text";
import { useScopedApi } from "../api/use-scoped-api";
import type { Marker } from "../charts/series";
import { HISTORY } from "./paths";

export function useAlertMarkers(): Marker[] {
  const { data } = useScopedApi<{ rows: AlertEvent[] }>(HISTORY, { firings: true });
  return (data?.rows ?? []).map(({ time, rule, group }) => ({
    kind: "alert",
    time: Date.parse(time),
    label: `${rule.name}: ${describeGroup(group)}`,
  }));
}
