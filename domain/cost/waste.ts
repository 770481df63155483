import { z } from "zod";

export const WASTE_METHOD =
  "It counts prompt cache that an edit made the API write again, at the write price less the read price, and thinking that was paid for as output and then dropped, refused or left out.";

export const wasteSchema = z.object({
  findings: z.number(),
  measured_findings: z.number().describe("Those whose calls gave their usage. The totals are theirs"),
  rewritten_cache_tokens: z.number().nullable().describe("Null when no finding could be measured"),
  lost_thinking_tokens: z.number().nullable().describe("Null when no call said how much it thought"),
  dollars: z.number().nullable().describe("For the models that have a price. Null when none of the waste has one"),
  unpriced_models: z.array(z.string()),
});
export type Waste = z.output<typeof wasteSchema>;

const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });

export function formatDollars(dollars: number): string {
  return dollars > 0 && dollars < 0.01 ? "<$0.01" : DOLLARS.format(dollars);
}
