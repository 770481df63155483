import { expect, test } from "vitest";
import { estimateWaste } from "@/domain/cost/charges";
import { costsOf } from "@/domain/cost/ledger";
import { listPrice } from "@/domain/cost/list-prices";

/** The cost of a call that writes a cache of this size again, and loses 1,000 tokens of thinking. */
function wasteOf(model: string, terms = {}, cached = 50_000) {
  const call = { source: { model }, ...terms, status: 200, output_tokens: 1_000, content: [{ type: "thinking" }] };
  const finding = { cause: "tail_kept", outcome: "dropped", originCallId: "a", staleBlocks: 1, strippedBlocks: 0 };
  const calls: any[] = [
    { ...call, id: "a", time: 0, cache_creation_input_tokens: cached, thinking_tokens: 1_000 },
    { ...call, id: "b", time: 1, cache_creation_input_tokens: cached + 1_000, thinking_tokens: 0, finding },
  ];
  return estimateWaste({ findings: 1, measured_findings: 1 }, costsOf(calls).charged[0].charges, listPrice);
}

test.each<[string, object, number, number]>([
  ["claude-opus-5-6", {}, 50_000, 0.26],
  ["claude-sonnet-5-6", {}, 50_000, 0.13],
  ["claude-fable-5-2", {}, 50_000, 0.53],
  ["claude-mythos-5-2", {}, 50_000, 0.53],
  ["claude-mythos-5-1", {}, 50_000, 0.6625],
  ["claude-opus-5-5", { speed: "standard", inference_geo: "global", service_tier: "standard" }, 50_000, 0.26],
  ["claude-opus-5-5", { speed: "fast" }, 50_000, 0.52],
  ["claude-opus-5-5", { inference_geo: "us", service_tier: "batch" }, 50_000, 0.143],
  ["claude-haiku-5-5", {}, 50_000, 0.00625],
  ["claude-haiku-5-5", {}, 200_000, 0.1175],
])("%s with %j and %i cached tokens costs %d dollars", (model, terms, cached, dollars) => {
  expect(wasteOf(model, terms, cached).dollars).toBeCloseTo(dollars, 9);
});

test("a speed whose price is not known gives no dollars", () => {
  const unpriced_models = ["claude-opus-4-6 (fast)"];
  expect(wasteOf("claude-opus-4-6", { speed: "fast" })).toMatchObject({ dollars: null, unpriced_models });
});
