import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { checkFiles } from "@/cli/check/check-files";
import { jsonReport } from "@/cli/check/json-report";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { DAY_MS } from "@/domain/time";
import { readEvents } from "@/logs/read-events";
import { Report } from "@/logs/report";
import { deliver, storedFindings } from "../diagnosis/support";
import { freshDatabase } from "../support/database";
import { RECORDINGS } from "./folder";

const expected: Record<string, any> = JSON.parse(readFileSync(path.join(RECORDINGS, "expected.json"), "utf8"));
const STRIPPED: Record<string, object[]> = {
  "ordinary/thinking-lost-in-ui.jsonl": [{ call: 2, cause: "thinking_stripped" }],
};

const { db } = await freshDatabase();

describe.each(Object.entries(expected))("%s", (name, { metrics, breaks }) => {
  const file = path.join(RECORDINGS, name);
  const findings = [...breaks, ...(STRIPPED[name] ?? [])];

  test("through check", async () => {
    expect(jsonReport(await checkFiles([file]))).toMatchObject({ metrics, findings, unreadable: 0 });
  });

  test("through the server, last call first", async () => {
    const events: any[] = [];
    for await (const { event } of readEvents([file], { labels: { service: name } }, new Report())) events.push(event);
    await deliver(db, ...events.toReversed().map((event) => [event]));
    const { rows } = await queryMetrics(db, {
      from: Date.now() - DAY_MS,
      to: Date.now() + DAY_MS,
      filters: { service: [name] },
    });
    expect(rows).toMatchObject([metrics]);
    const stored = await storedFindings(db, events);
    expect(stored.map((finding) => ({ ...finding, stale_blocks: finding.stale }))).toMatchObject(findings);
  });
});
