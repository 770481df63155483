import type { Call } from "@/diagnosis/calls/call";
import type { Finding } from "@/diagnosis/finding";
import type { CallRecord } from "@/domain/calls/record";
import { type Charge, estimateWaste } from "@/domain/cost/charges";
import { type BilledCall, costsOf } from "@/domain/cost/ledger";
import { listPrice } from "@/domain/cost/list-prices";
import { formatDollars, type Waste } from "@/domain/cost/waste";
import { count } from "../print";

/** The charges of each finding that can be measured, by the server's own method. `calls` are in the order sent. */
export function chargesFor(findings: Finding[], calls: Map<Call, { record: CallRecord }>): Charge[][] {
  const findingOf = new Map(findings.map((finding) => [finding.call, finding]));
  const lineages = new Set(findings.map(({ call }) => call.lineage));
  const billed = [...calls]
    .filter(([call]) => lineages.has(call.lineage))
    .map(([call, { record }]): BilledCall => {
      const finding = findingOf.get(call);
      return {
        ...record,
        // Mocks repeat their ids.
        id: String(call.ref),
        time: Date.parse(record.time),
        source: call.source,
        link: { history: call.lineage },
        finding: finding && { ...finding, originCallId: finding.origin ? String(finding.origin.ref) : null },
      };
    });
  return costsOf(billed).charged.map(({ charges }) => charges);
}

/** At list prices. */
export function wasteOf(findings: number, charges: Charge[][]): Waste {
  return estimateWaste({ findings, measured_findings: charges.length }, charges.flat(), listPrice);
}

/** Undefined where the calls' usage shows no cost. */
export function describeWaste(waste: Waste): string | undefined {
  const { rewritten_cache_tokens: cache, lost_thinking_tokens: thinking, dollars, unpriced_models } = waste;
  if (!cache && !thinking) return undefined;
  const parts = [
    cache ? `${count(cache, "token")} of prompt cache written again` : [],
    thinking ? `${count(thinking, "token")} of thinking paid for and lost` : [],
  ];
  const price = dollars ? `, ${formatDollars(dollars)} at list prices` : "";
  const unpriced = unpriced_models.length > 0 ? ` No price is known for ${unpriced_models.join(", ")}.` : "";
  return `Estimated cost: ${parts.flat().join(" and ")}${price}.${unpriced}`;
}
