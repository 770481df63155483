import fc from "fast-check";
import { expect, test } from "vitest";
import { parseObject, withFields } from "@/sdk/hook/json-text";
import { isObject, parseJson } from "@/sdk/json";
import { outlineOf } from "@/sdk/outline";
import { atOnce } from "@/sdk/wait";
import { params, startClient } from "../support";

const awkward = fc.string({ unit: fc.constantFrom('"', "\\", "u", "\0", "\ud83d", "👋", "}", "]", ",", " ") });
const objects = fc.dictionary(fc.oneof(awkward, fc.constant("__proto__")), fc.oneof(awkward, fc.jsonValue()));
const texts = fc.tuple(objects, fc.constantFrom(0, 2)).map(([value, indent]) => JSON.stringify(value, null, indent));
/** Room for the longest number. */
const windows = fc.integer({ min: 28, max: 60 });

test("parsing by windows agrees with JSON.parse, on whole and on damaged text", () => {
  const property = fc.property(texts, windows, fc.option(fc.nat(), { freq: 2 }), (whole, window, damage) => {
    const at = (damage ?? 0) % whole.length;
    const text = damage === null ? whole : whole.slice(0, at) + whole.slice(at + 1);
    const expected = parseJson(text);
    const parsed = atOnce(parseObject(text, window))?.value;
    expect(JSON.stringify(parsed)).toBe(isObject(expected) ? JSON.stringify(expected) : undefined);
  });
  fc.assert(property, { seed: 1, numRuns: 2_000 });
});

test("setting fields changes those alone, whether they were there or not", () => {
  const property = fc.property(texts, (text) => {
    const once = withFields(text, { a: "[1]", b: "2" });
    expect(JSON.parse(withFields(once, { c: "3", a: "4" }))).toEqual({ ...JSON.parse(text), a: 4, b: 2, c: 3 });
  });
  fc.assert(property, { seed: 1 });
});

test.each([undefined, "a-secret"])("a large request has the outline of a small one (secret: %s)", async (secret) => {
  const { client, sim, events } = await startClient("middleware", { digestSecret: secret });
  // Both alignments, so that some piece ends inside a surrogate pair.
  const content = ["👋".repeat(400_000), `a${"👋".repeat(400_000)}`].map((text) => ({ type: "text", text }));
  const request = params({ system: 'A "quoted" \\ line\n'.repeat(30_000), messages: [{ role: "user", content }] });
  await client.messages.create(request);
  expect((await events())[0].outline).toEqual(outlineOf(request, sim.last.message?.content, { secret }));
});
