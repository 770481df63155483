import fc from "fast-check";
import { expect, test } from "vitest";
import { packBlocks, packEntries, unpackBlocks, unpackEntries } from "@/db/calls/stored-lists";
import { entry } from "../../support/events";

const optional = <T>(...values: T[]) => fc.constantFrom<T | undefined>(undefined, ...values);
const asStored = (value: unknown) => JSON.parse(JSON.stringify(value));

test("any blocks and entries come back as they were sent", () => {
  const type = fc.constantFrom("a", "b");
  const blocks = fc.array(fc.record({ type, chars: optional(0, 7), name: optional("", "7") }));
  const entries = fc.array(fc.record({ type, path: optional("", "messages.1"), reason: optional("", "why") }));
  fc.assert(
    fc.property(blocks, entries, (content, reported) => {
      expect(unpackBlocks(asStored(packBlocks(content)))).toEqual(content);
      expect(unpackEntries(asStored(packEntries(reported)))).toEqual(reported);
    }),
    { seed: 1 },
  );
});

test("any run of block paths comes back as it was sent", () => {
  const path = fc
    .tuple(fc.nat(12), fc.constantFrom("0", "0", "1", "10", "01"))
    .map(([at, block]) => `messages.${at}.content.${block}`);
  const runs = fc.array(fc.record({ path, reason: fc.constantFrom("a", "a", "a", "b") }), { size: "medium" });
  fc.assert(
    fc.property(runs, fc.boolean(), (run, sorted) => {
      const reported = (sorted ? run.toSorted((a, b) => a.path.localeCompare(b.path)) : run).map((fields) => ({
        type: "t",
        ...fields,
      }));
      expect(unpackEntries(asStored(packEntries(reported)))).toEqual(reported);
    }),
    { seed: 1 },
  );
});

test("a stale block in each of 200 turns takes three items", () => {
  const entries = Array.from({ length: 200 }, (_, turn) => ({
    ...entry(),
    path: `messages.${2 * turn + 1}.content.0`,
  }));
  expect(packEntries(entries).slice(1)).toEqual([20, -198]);
  expect(unpackEntries(packEntries(entries))).toEqual(entries);
});

test("a run of entries names its type and reason once", () => {
  const { type, path, reason } = entry();
  expect(packEntries([entry(), { ...entry(), path: "messages.3" }])).toEqual([[type, path, reason], "messages.3"]);
});
