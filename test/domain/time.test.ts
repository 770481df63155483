import { expect, test } from "vitest";
import { parseTime } from "@/domain/time";

test.each([
  "2026-12-25T09:30:00.120Z",
  "2026-12-25 09:30:00.120",
  "2026-12-25T09:30:00.12",
  "2026-12-25T09:30:00.120999999Z",
  "2026-12-25T09:30:00,120Z",
  "2026-12-25T10:30:00.120+01:00",
  "2026-12-25 04:30:00.120-05",
  "2026-12-25T15:00:00.120+0530",
  "2026-12-25 09:30:00.120 UTC",
  " 2026-12-25t09:30:00.120z ",
  1798191000.12,
  1798191000120,
  "1798191000.120",
  "1798191000120",
])("%s is kept to the millisecond", (value) => {
  expect(parseTime(value)).toBe(Date.UTC(2026, 11, 25, 9, 30, 0, 120));
});

test("every millisecond of a second survives as a fraction of Unix seconds", () => {
  for (let time = 1798191000000; time < 1798191001000; time++) expect(parseTime(time / 1000)).toBe(time);
});

test.each([
  "2026-02-30T00:00:00Z",
  "2026-12-25T25:00:00Z",
  "01/02/2026",
  "yesterday",
  "",
  "20261225",
  -1,
  1e300,
  Number.NaN,
])("%s is no time", (value) => expect(parseTime(value)).toBeUndefined());
