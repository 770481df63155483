import fc from "fast-check";
import { expect, test } from "vitest";
import { packBlocks, packEntries, unpackBlocks, unpackEntries } from "@/db/calls/stored-lists";
import { entry } from "../support/events";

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

test("a run of entries names its type and reason once", () => {
  const { type, path, reason } = entry();
  expect(packEntries([entry(), { ...entry(), path: "messages.3" }])).toEqual([[type, path, reason], "messages.3"]);
});
