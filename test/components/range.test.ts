import { expect, test, vi } from "vitest";
import { spanLabel, timeTicks, toBuckets } from "@/components/charts/series";
import {
  countedRange,
  intervalFor,
  presetRange,
  previousRange,
  rangeProblem,
  zoomOut,
} from "@/components/filters/range";
import { defaultEnvironment } from "@/domain/environments";
import { DAY_MS, HOUR_MS } from "@/domain/time";

const range = (from: string, to: string) => ({ from: Date.parse(from), to: Date.parse(to) });
const NOW = Date.parse("2026-12-25T09:30:20Z");

test("a preset is whole steps, and holds the present even on a boundary", () => {
  expect(presetRange("7d", NOW)).toEqual(range("2026-12-19", "2026-12-26"));
  expect(presetRange("24h", NOW)).toEqual(range("2026-12-24T10:00Z", "2026-12-25T10:00Z"));
  expect(presetRange("7d", Date.parse("2026-12-25"))).toEqual(range("2026-12-19", "2026-12-26"));
});

test("today and yesterday are days of the zone that is shown, also when summer time ends", ({ onTestFinished }) => {
  expect(presetRange("today", NOW)).toEqual(range("2026-12-25", "2026-12-26"));
  expect(presetRange("yesterday", NOW)).toEqual(range("2026-12-24", "2026-12-25"));
  vi.stubEnv("TZ", "Europe/Berlin");
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(presetRange("yesterday", Date.parse("2026-10-25T23:30Z"), true)).toEqual(
    range("2026-10-24T22:00Z", "2026-10-25T23:00Z"),
  );
});

test("a point is named after the time that it counts", () => {
  const asked = range("2026-12-02T10:30Z", "2026-12-04T12:15:20Z");
  const label = (time: string, step: number, counted = asked) =>
    spanLabel(Date.parse(time), step, counted).replace(" 2026", "");
  expect(label("2026-12-02T10:00Z", HOUR_MS)).toBe("Dec 2, 10:30–11:00 UTC");
  expect(label("2026-12-04T12:00Z", HOUR_MS)).toBe("Dec 4, 12:00:00–12:15:20 UTC");
  expect(label("2026-12-02", DAY_MS)).toBe("Dec 2, 10:30–00:00 UTC");
  expect(label("2026-12-03", DAY_MS)).toBe("Dec 3 UTC");
  expect(label("2026-12-02", DAY_MS, countedRange(asked, Date.parse("2026-12-03")))).toBe("Dec 2 UTC");
});

test("the period before is as long as what has passed of this one", () => {
  expect(previousRange(presetRange("7d", NOW), NOW)).toEqual(range("2026-12-12", "2026-12-18T09:31Z"));
  expect(previousRange(range("2026-12-02", "2026-12-03"), NOW)).toEqual(range("2026-12-01", "2026-12-02"));
  expect(previousRange(range("2027-01-01", "2027-01-02"), NOW)).toBeUndefined();
});

test("a range that reaches before the kept calls is drawn by day", () => {
  const hour = { from: NOW - HOUR_MS, to: NOW };
  expect([intervalFor(hour), intervalFor(hour, NOW)]).toEqual(["minute", "day"]);
});

test("zooming out doubles a range, and adds nothing after the present", () => {
  expect(zoomOut(range("2026-12-02T10:00Z", "2026-12-02T12:00Z"), NOW)).toEqual(
    range("2026-12-02T09:00Z", "2026-12-02T13:00Z"),
  );
  expect(zoomOut(range("2026-12-25T08:31Z", "2026-12-25T09:31Z"), NOW)).toEqual(
    range("2026-12-25T07:31Z", "2026-12-25T09:31Z"),
  );
});

test("a range that is partial, backwards or too long is refused", () => {
  expect(rangeProblem(NOW, null)).toMatch(/start and an end/);
  expect(rangeProblem(NOW, NOW)).toMatch(/after the start/);
  expect(rangeProblem(0, NOW)).toMatch(/ten years/);
  expect(rangeProblem(NOW - 1, NOW)).toBeUndefined();
});

test("a chart keeps a gap for an empty bucket, and puts a marker in its own", () => {
  const point = { time: 2 * HOUR_MS, value: 0 };
  const marker = { time: 1.5 * HOUR_MS, label: "1.0", kind: "release" } as const;
  expect(
    toBuckets([{ label: "", color: "", points: [point] }], [marker], { from: 1.2 * HOUR_MS, to: 3 * HOUR_MS }, "hour"),
  ).toEqual([
    { time: HOUR_MS, points: [undefined], markers: [marker] },
    { time: 2 * HOUR_MS, points: [point], markers: [] },
  ]);
  expect(timeTicks(toBuckets([], [], { from: 0, to: 3 * DAY_MS }, "hour"), HOUR_MS, 4)).toEqual([
    0,
    DAY_MS,
    2 * DAY_MS,
  ]);
});

test.each([
  [["dev", "prod-eu", "production"], "production"],
  [["eu", "prod-eu", "staging"], "prod-eu"],
  [["development", "staging", "unknown"], "unknown"],
  [["staging"], "staging"],
  [[], undefined],
])("of the environments %j, the default is %s", (environments, expected) => {
  expect(defaultEnvironment(environments)).toBe(expected);
});
