import fc from "fast-check";
import { expect, test } from "vitest";
import { fromCompact, toCompact } from "@/diagnosis/worker/compact";

const roundTrip = (value: unknown) => fromCompact(toCompact(value));

test("any JSON comes back as it was stored", () => {
  const json = fc.jsonValue({ stringUnit: "binary" }).map((value) => JSON.parse(JSON.stringify(value)));
  fc.assert(
    fc.property(json, (value) => void expect(roundTrip(value)).toEqual(value)),
    { seed: 1, numRuns: 500 },
  );
});

test("any line comes back as it was stored, and so does one that is nearly a line", () => {
  const block = "[a-z][A-Za-z0-9_-]{11}(:[0-9]{1,11})?([#+~@][A-Za-z0-9_-]{11}){0,3}";
  const line = fc.stringMatching(new RegExp(`^([uas]( (-|${block})){0,4}|${block}|-)$`));
  const marred = fc
    .tuple(line, fc.nat(40), fc.constantFrom("", " ", "-", ":", "_", "\n", "é"))
    .map(([text, at, other]) => text.slice(0, at) + other + text.slice(at + 1));
  fc.assert(
    fc.property(fc.array(fc.oneof(line, marred)), (lines) => void expect(roundTrip(lines)).toEqual(lines)),
    { seed: 1, numRuns: 500 },
  );
});

test("a stored turn keeps its meaning, and its size", () => {
  const delta = ["tulktEi-ckM-:17", [1, 402], "u oLf_uDOHya9J:98 -", "a kHrvBjt-p33K cMbB_iWl8FQK#3pZ86g2p-pg"];
  const packed = [43, "", "pnh", 4, 2, 1, 2, 1, delta, { t: true, m: [[0, 200]], n: 0 }];
  const stored =
    "9bcac1a2ba6784408108183bb6e964b448be72433e111fde07cc8ce282dffee0ce1f26bd244883fbfe641ebbc18edfa9df729c31b07f89697c150280de967cea0da9fa983ff83a6dfc6747275650a6675e03ca06a67000";
  expect(fromCompact(Buffer.from(stored, "hex"))).toEqual(packed);
  expect(toCompact(packed).toString("hex")).toBe(stored);
});

test("one that was cut short is refused", () => {
  const whole = toCompact([["a kHrvBjt-p33K:120"], { i: [123_456] }]);
  for (let length = 0; length < whole.length - 1; length++) {
    expect(() => fromCompact(whole.subarray(0, length))).toThrow("ends too early");
  }
});
