import { createHash, createHmac } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parseOutline } from "@/diagnosis/parse-outline";
import { parseEvent } from "@/ingest/parse-event";
import { canonical, noContents } from "@/sdk/outline/canonical";
import { OUTLINE_LIMITS } from "@/sdk/outline/format";
import { outlineOf } from "@/sdk/outline/index";
import { blocks, calls } from "../conformance/outlines/vectors.json";
import { event } from "../support/events";
import { diagnoseEvents, text } from "./support";

const overWire = (value: unknown) => JSON.parse(JSON.stringify(value));
const lineOf = (block: object) => outlineOf({ messages: [{ role: "user", content: [block] }] }, undefined)?.messages[0];

describe("the documented test vectors", () => {
  test("are there", () => expect([blocks.length, calls.length]).toEqual([4, 4]));

  test.each(blocks)("$token", ({ block, canonical: written, token }) => {
    expect(canonical(block, noContents())).toBe(written);
    expect(lineOf(block)).toBe(`u ${token}`);
    expect(token.slice(1, 12)).toBe(createHash("sha256").update(written).digest("base64url").slice(0, 11));
  });

  test.each(calls)("a whole call with $options", ({ request, content, options, outline }) => {
    expect(overWire(outlineOf(request, content, options))).toEqual(outline);
    expect(overWire({ version: 1, ...parseOutline(outline) })).toEqual(outline);
    const key =
      options.secret && createHmac("sha256", options.secret).update("bindwatch outline key").digest("base64url");
    expect(outline.key).toBe(key?.slice(0, 11));
  });
});

test.each([
  ["a null in a tool's input", { input: { a: null } }, { input: {} }],
  ["a field of the input named cache_control", { input: { cache_control: 1 } }, { input: { cache_control: 2 } }],
  ["a number against its digits", { input: { a: 1 } }, { input: { a: "1" } }],
  ["white space inside an input", { input: { text: "a " } }, { input: { text: "a" } }],
  ["where a list divides", { input: { a: [1, 23] } }, { input: { a: [12, 3] } }],
])("%s is an edit", (_, one, other) => {
  const call = { type: "tool_use", id: "toolu_1", name: "search" };
  expect(lineOf({ ...call, ...one })).not.toBe(lineOf({ ...call, ...other }));
});

test("past the limits there is no outline, and the event still counts", () => {
  const messages = Array.from({ length: OUTLINE_LIMITS.lines }, () => ({ role: "user", content: "Hi" }));
  expect(outlineOf({ messages }, undefined)?.messages).toHaveLength(OUTLINE_LIMITS.lines);
  expect(outlineOf({ messages, system: "One more" }, undefined)).toBeUndefined();
  expect(lineOf({ type: "tool_use", input: JSON.parse(`${"[".repeat(50_000)}${"]".repeat(50_000)}`) })).toBeUndefined();

  const long = { version: 1, messages: Array(OUTLINE_LIMITS.lines + 1).fill("u") };
  expect(parseEvent(event({ outline: long }))).toMatchObject({ call: { counts: { calls: 1 } }, outline: undefined });
});

test.each([
  ["another version", { version: 2 }],
  ["text in place of a digest", { messages: ["u Hello there"] }],
  ["a line break", { messages: ["u\n"] }],
  ["a NUL in a tool's name", { tools: ["lAAAAAAAAAAA#AAAAAAAAAAA a\0b"] }],
  ["a response by the user", { response: "u" }],
  ["no messages", { messages: null }],
])("an outline with %s is not taken", (_, fields) => {
  const outline = overWire(outlineOf({ messages: [{ role: "user", content: "Hi" }] }, [text("Hello")]));
  expect(parseOutline(outline)).toBeDefined();
  expect(parseOutline({ ...outline, ...fields })).toBeUndefined();
});

test("any mixture of blocks, however senseless, gives an outline that is taken and diagnosed", async () => {
  const few = fc.constantFrom("a", "b", "c");
  const types = [
    "text",
    "thinking",
    "thinking",
    "tool_use",
    "tool_result",
    "compaction",
    "fallback",
    "image",
    "__proto__",
  ];
  const known = fc.record({ type: fc.constantFrom(...types), text: few, signature: few, id: few, content: few });
  const content = fc.array(fc.oneof({ arbitrary: known, weight: 9 }, { arbitrary: fc.jsonValue(), weight: 1 }), {
    maxLength: 4,
  });
  const request = fc.record(
    {
      messages: fc.array(fc.record({ role: fc.constantFrom("user", "assistant", "system"), content }), {
        maxLength: 4,
      }),
      tools: fc.array(fc.record({ name: fc.string({ unit: "binary" }) }), { maxLength: 1 }),
      thread: fc.record({ type: fc.constantFrom("create", "continue"), previous_message_id: few }),
      compaction: fc.constant({}),
    },
    { requiredKeys: ["messages"] },
  );
  const path = fc.constantFrom("messages.0.content.0", "messages.1.content.1", "nowhere");
  const entries = fc.array(
    fc.record({ type: fc.constant("thinking_dropped"), reason: fc.constant("prefix_binding_mismatch"), path }),
  );
  const calls = fc.array(fc.tuple(few, request, content, entries), { maxLength: 5 });
  await fc.assert(
    fc.asyncProperty(calls, async (all) => {
      const events = all.map(([id, body, answer, input_transformations], time) => {
        const outline = overWire(outlineOf(body, answer));
        expect(overWire({ version: 1, ...parseOutline(outline) })).toEqual(outline);
        return event({ id, time: 1.8e9 + time, outline, input_transformations });
      });
      for (const { staleBlocks, strippedBlocks, path } of (await diagnoseEvents(events)).findings) {
        expect(staleBlocks + strippedBlocks).toBeGreaterThan(0);
        expect(path ?? "tools.none").toMatch(/^(tools\..+|messages\.\d+\.content\.\d+)$/s);
      }
    }),
    { seed: 3, numRuns: Number(process.env.DIAGNOSIS_SEEDS ?? 2) * 300 },
  );
});
