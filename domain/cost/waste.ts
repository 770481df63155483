import { z } from "zod";

export const WASTE_METHOD =
  "It counts prompt cache that an edit made the API write again, at the write price less the read price, and thinking that was paid for as output and then dropped, refused or left out.";

export const WASTE_LIMITS = {
  /** The newest findings are measured, as far as both limits allow, and the rest are taken to be like them. */
  findings: 5_000,
  calls: 30_000,
} as const;

export const wasteSchema = z.object({
  findings: z.number(),
  measured_findings: z
    .number()
    .describe("Those whose calls are kept and have usage. The totals are scaled up from them"),
  rewritten_cache_tokens: z.number().nullable().describe("Null when no finding could be measured"),
  lost_thinking_tokens: z.number().nullable().describe("Null when no call said how much it thought"),
  dollars: z.number().nullable().describe("For the models that have a price. Null when none of the waste has one"),
  unpriced_models: z.array(z.string()),
});
export type Waste = z.output<typeof wasteSchema>;
