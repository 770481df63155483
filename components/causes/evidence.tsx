"use client";

import type { ReactNode } from "react";
import type { Evidence } from "@/domain/causes/report";
import type { MetricsResult } from "@/domain/metrics/query";
import type { Loadable } from "../api/use-api";
import { useScopedApi } from "../api/use-scoped-api";
import { usePageScope } from "../filters/page-scope";
import { ButtonLink } from "../ui/button";
import { Card } from "../ui/card";
import { formatRate, formatShare, plural } from "../ui/format";
import { Empty, QueryView } from "../ui/states";

function useOutlinedCalls(): Loadable<MetricsResult> {
  return useScopedApi("/api/v1/metrics", { metrics: "calls,outlined_calls" });
}

/** No cause is good news only where there were outlines to compare. */
export function NoCauses(): ReactNode {
  const { href } = usePageScope();
  const setUp = <ButtonLink href={href("/setup")}>Set up the hook</ButtonLink>;
  return (
    <Card>
      <QueryView query={useOutlinedCalls()}>
        {({ rows: [total] }) => {
          if (total?.outlined_calls) {
            return (
              <Empty title="No new breaks in this range">
                No edit was found in {plural(total.outlined_calls, "call")} with an outline. A break counts once, when
                it happens, so widen the range if mismatches go on.
              </Empty>
            );
          }
          return total?.calls ? (
            <Empty title="These calls have no history outline" action={setUp}>
              Naming an edit takes the outline that the SDK and the proxy send: digests and sizes, never text.
            </Empty>
          ) : (
            <Empty title="No calls in this range" action={setUp}>
              Widen the range, remove a filter, or connect a service.
            </Empty>
          );
        }}
      </QueryView>
    </Card>
  );
}

export function EvidenceNote({ replayed_blocks, unknown_origin_blocks }: Evidence): ReactNode {
  const total = useOutlinedCalls().data?.rows[0];
  if (!total?.outlined_calls) return null;
  return (
    <p className="max-w-3xl text-muted text-xs">
      {formatRate(total.outlined_calls / total.calls)} of calls had an outline (
      {formatShare(total.outlined_calls, total.calls)}).{" "}
      {replayed_blocks > 0 &&
        `In the conversations begun in this range, ${formatRate(unknown_origin_blocks / replayed_blocks)} of replayed thinking blocks had no known origin (${formatShare(unknown_origin_blocks, replayed_blocks)}); an edit before such a block cannot be named.`}
    </p>
  );
}
