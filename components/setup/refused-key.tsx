"use client";

import type { ReactNode } from "react";
import { floorTo, HOUR_MS } from "@/domain/time";
import { useApi } from "../api/use-api";
import { usePageScope } from "../filters/page-scope";
import { Notice } from "../ui/notice";

const POLL_MS = 2_000;
/** So that a refusal just before the hour is still shown just after it. */
const GRACE_MS = HOUR_MS / 6;

const WHY: Record<string, string> = {
  unauthorized: "that this server does not know. It is mistyped or was revoked",
  forbidden: "that may not send events. Give it an ingest key",
};

/** A refused request is not read, so nothing tells which service sent it. */
export function RefusedKey(): ReactNode {
  const { now } = usePageScope();
  const { data } = useApi("/api/v1/health/refusals", {}, { refreshMs: POLL_MS });
  const since = floorTo(now - GRACE_MS, HOUR_MS);
  return data?.rows
    .filter(({ reason, last_hour }) => reason in WHY && Date.parse(last_hour) >= since)
    .map(({ reason }) => (
      <Notice key={reason} tone="warning">
        <strong className="font-medium">A key is being refused.</strong> In the last hour or so, a sender used a key{" "}
        {WHY[reason]}.
      </Notice>
    ));
}
