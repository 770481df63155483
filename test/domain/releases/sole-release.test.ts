import { expect, test } from "vitest";
import { soleRelease } from "@/domain/releases/sole-release";
import { MINUTE_MS, toIso } from "@/domain/time";

test.each<[string, Record<string, number>[], string | undefined]>([
  ["no calls", [], undefined],
  ["one release", [{ old: 1 }], "old"],
  ["a rollback", [{ old: 90 }, { new: 9 }, { old: 5 }], "old"],
  ["too few calls since", [{ new: 9 }, { old: 4 }], undefined],
  ["a small canary that has only paused", [{ new: 1, old: 99 }, { old: 300 }], undefined],
  ["a small canary that has stopped", [{ new: 1, old: 99 }, { old: 600 }], "old"],
])("%s", (_, minutes, expected) => {
  const rows = minutes.flatMap((releases, minute) =>
    Object.entries(releases).map(([release, calls]) => ({
      time: toIso(minute * MINUTE_MS),
      release,
      calls,
      failed_calls: 0,
    })),
  );
  expect(soleRelease(rows)).toBe(expected);
});
