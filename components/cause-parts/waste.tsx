"use client";

import type { ReactNode } from "react";
import { type Waste as Estimate, formatDollars, WASTE_METHOD } from "@/domain/cost/waste";
import { MINUTE_MS } from "@/domain/time";
import type { ParamsOf } from "../api/types";
import { useApi } from "../api/use-api";
import { formatCompact, formatCount } from "../ui/format";
import { Link } from "../ui/link";
import { QueryView } from "../ui/states";

/** The estimate in a few words: dollars where there is a price, and tokens where there is none. */
export function describeWaste(waste: Estimate): { text: string; detail?: string } {
  const { findings, rewritten_cache_tokens: cache, lost_thinking_tokens: thinking, dollars, unpriced_models } = waste;
  if (findings === 0) return { text: "None found" };
  if (cache === null) return { text: "Not measured" };
  const tokens = `${formatCompact(cache + (thinking ?? 0))} tokens`;
  if (dollars === null) return { text: tokens, detail: unpriced_models.length > 0 ? "no price" : undefined };
  const partial = unpriced_models.length > 0 || thinking === null || waste.measured_findings < findings;
  return { text: `${partial ? "≥\u202f" : ""}${formatDollars(dollars)}`, detail: tokens };
}

function Figures(waste: Estimate): ReactNode {
  const { findings, measured_findings, rewritten_cache_tokens, lost_thinking_tokens, dollars, unpriced_models } = waste;
  if (findings === 0) return <p className="text-muted">Nothing to measure: no edit was found in this period.</p>;
  if (rewritten_cache_tokens === null) {
    return (
      <p className="text-muted">Nothing to measure: these calls reported no usage, or their outlines have expired.</p>
    );
  }
  const figures = [
    ...(dollars === null ? [] : [["Estimated waste", describeWaste(waste).text]]),
    ["Cache written again", `${formatCompact(rewritten_cache_tokens)} tokens`],
    ["Thinking lost", lost_thinking_tokens === null ? "not reported" : `${formatCompact(lost_thinking_tokens)} tokens`],
  ];
  return (
    <>
      <dl className="flex flex-wrap gap-x-8 gap-y-2">
        {figures.map(([name, value]) => (
          <div key={name}>
            <dt className="text-muted">{name}</dt>
            <dd className="font-semibold text-xl tabular-nums tracking-tight">{value}</dd>
          </div>
        ))}
      </dl>
      <p className="wrap-anywhere text-muted text-xs">
        This is an estimate. {WASTE_METHOD}
        {measured_findings < findings &&
          ` It covers the ${formatCount(measured_findings)} of ${formatCount(findings)} findings whose calls gave their usage.`}
        {unpriced_models.length > 0 && (
          <>
            {" "}
            No price is known for {unpriced_models.join(", ")}; an admin can add one in{" "}
            <Link href="/settings" className="underline">
              Settings
            </Link>
            .
          </>
        )}
      </p>
    </>
  );
}

/** What the findings that match `params` cost. */
export function Waste({ params }: { params: ParamsOf<"GET /api/v1/waste"> }): ReactNode {
  const query = useApi("/api/v1/waste", params, { refreshMs: MINUTE_MS });
  return (
    <QueryView query={query} height={96} className="gap-2">
      {(waste) => <Figures {...waste} />}
    </QueryView>
  );
}
