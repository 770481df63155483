import { expect, test } from "vitest";
import { exportCalls } from "@/api/calls/export";
import { DAY_MS } from "@/domain/time";
import { freshDatabase } from "../support/database";
import { event, storeEvents } from "../support/events";

test("an export streams every matching call once, and a formula stays text", async () => {
  const { db } = await freshDatabase();
  const time = Date.now();
  const many = Array.from({ length: 2300 }, () => event({ time, service: "many" }));
  await storeEvents(db, [...many, event({ id: "odd", service: "odd", account: '=HYPERLINK("x"),\nb' })]);
  const download = async (service, format) =>
    (await exportCalls(db, { from: 0, to: time + DAY_MS, filters: { service: [service] } }, format)).text();

  const lines = (await download("many", "jsonl")).trimEnd().split("\n");
  expect(lines.map((line) => JSON.parse(line).id).sort()).toEqual(many.map(({ id }) => id).sort());
  expect((await download("many", "csv")).trimEnd().split("\n")).toHaveLength(2301);
  expect(await download("odd", "csv")).toContain(`,odd,,"'=HYPERLINK(""x""),\nb",claude-fable-5-1,`);
  expect(await download("none", "csv")).toMatch(/^time,id,request_id,account,[^\n]*\n$/);
  expect(await download("none", "jsonl")).toBe("");
});
