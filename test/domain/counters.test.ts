import { expect, test } from "vitest";
import { countCall } from "@/domain/metrics/count-call";
import { addCounts } from "@/domain/metrics/counters";
import { deriveMetrics } from "@/domain/metrics/definitions";
import { entry } from "../support/events";

const call = (fields = {}) => countCall({ status: 200, thinking: {}, outlined: false, ...fields });
const BLOCKS = { e: ["thinking", 0], S: ["thinking", 9], r: ["redacted_thinking"], x: ["text", 9], T: ["tool_use"] };
const content = (shape: string) => [...shape].map((letter) => ({ type: BLOCKS[letter][0], chars: BLOCKS[letter][1] }));

// e: empty thinking; S: thinking with text; r: redacted; x: text; T: tool call
test.each([
  ["eeT", {}, ["fingerprint", "swallowed", "swallowed_hidden"]],
  ["xeeT", {}, ["swallowed", "swallowed_hidden"]],
  ["eT", {}, ["undetermined"]],
  ["ST", { display: "summarized" }, ["undetermined"]],
  ["reT", {}, ["undetermined"]],
  ["erT", {}, []],
  ["exT", {}, []],
  ["eT", { display: "updates" }, []],
  ["ST", { display: "updates" }, ["swallowed", "swallowed_confirmed"]],
  ["eeTST", { display: "updates" }, ["fingerprint", "swallowed", "swallowed_confirmed"]],
  ["eT", { type: "between_tools" }, ["swallowed", "swallowed_confirmed", "swallowed_hidden"]],
  ["eTeT", {}, ["fingerprint", "undetermined"]],
])("%s under %j", (shape, thinking, expected) => {
  const counted = Object.keys(call({ content: content(shape), thinking })).map((name) =>
    name.replace("_responses", ""),
  );
  expect(counted.sort()).toEqual(
    [...expected, "calls", "content_known_calls", "rescue_known_calls", "tool_call"].sort(),
  );
});

test.each([
  ["", {}, 1],
  ["er", {}, 1],
  ["e", { cutOff: true }, 0],
  ["ex", {}, 0],
  ["e", { status: 400, errorKind: "prefix_binding" }, null],
  ["", { content: undefined }, null],
])("the shape %j with %j gives empty_responses %j", (shape, fields, expected) => {
  expect(deriveMetrics(call({ content: content(shape), ...fields })).empty_responses).toBe(expected);
});

test.each([
  ["eeT", "interjection", { interjections: 1, swallowed_replies: 1, swallowed_reply_rate: 1 }],
  ["exT", "interjection", { interjections: 1, swallowed_replies: 0, swallowed_reply_rate: 0 }],
  ["eeT", "mixed", { interjections: 0, swallowed_replies: 0, swallowed_reply_rate: null }],
  ["eeT", undefined, { interjections: null, swallowed_replies: null, swallowed_reply_rate: null }],
])("%s in answer to %s", (shape, trigger, expected) => {
  expect(deriveMetrics(call({ content: content(shape), trigger }))).toMatchObject(expected);
});

test("a drop outranks an allowed entry, and each block counts", () => {
  const entries = [entry("thinking_mismatch_allowed"), entry(), entry(), entry("thinking_dropped", "brand_new")];
  expect(call({ entries })).toEqual({
    calls: 1,
    rescue_known_calls: 1,
    reporting_calls: 1,
    prefix_dropped_calls: 1,
    prefix_dropped_blocks: 2,
    other_mismatch_calls: 1,
    other_dropped_blocks: 1,
  });
});

test("where every attempt failed, no break is a fact only if they had outlines", () => {
  expect(deriveMetrics(call({ status: 400, outlined: true })).breaks).toBe(0);
  expect(deriveMetrics(call({ status: 400 })).breaks).toBeNull();
  expect(deriveMetrics(addCounts(call(), call({ status: 400, outlined: true }))).breaks).toBeNull();
});

test.each([
  [{ rescue: "drop_block", entries: [entry(), entry(), entry("thinking_dropped", "model_binding_mismatch")] }, 1, 2],
  [{ rescue: "stripped", rescueStrippedBlocks: 3, entries: [] }, 1, 3],
  [{ rescue: "stripped", rescueStrippedBlocks: 3, status: 529 }, 0, 0],
  [{ rescue: "drop_block", status: 400, errorKind: "prefix_binding" }, 0, 0],
  [{ entries: [entry()] }, 0, 0],
])("%j is %i rescued call, which lost %i blocks", (fields, rescued_calls, rescue_lost_blocks) => {
  expect(deriveMetrics(call(fields))).toMatchObject({ rescued_calls, rescue_lost_blocks });
});

test("calls stored before rescues were counted cannot tell", () => {
  expect(deriveMetrics({ calls: 5 })).toMatchObject({ rescued_calls: null, rescue_lost_blocks: null });
});

test.each(["prefix_binding", "signature"])(
  "a token count refused for %s is a thinking error, in no rate",
  (errorKind) => {
    expect(deriveMetrics(call({ status: 400, errorKind, countTokens: true }))).toMatchObject({
      calls: 0,
      failed_calls: 1,
      thinking_error_calls: 1,
      prefix_rejected_calls: 0,
      prefix_mismatch_rate: null,
    });
  },
);

test("silence is not health", () => {
  const silent = call({ reportingBeta: "thread" });
  expect(deriveMetrics(silent)).toMatchObject({
    coverage: 0,
    prefix_mismatch_rate: null,
    model_mismatch_rate: null,
    swallowed_rate: null,
    breaks: null,
    unreported_thread_calls: 1,
  });
  const withRejection = addCounts(silent, call({ status: 400, errorKind: "prefix_binding", outlined: true }));
  expect(deriveMetrics(withRejection)).toMatchObject({
    prefix_mismatch_rate: 0.5,
    model_mismatch_rate: null,
    breaks: 0,
  });
});
