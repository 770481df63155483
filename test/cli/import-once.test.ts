import { afterAll, expect, test } from "vitest";
import { queryMetrics } from "@/db/metrics/query-metrics";
import { DAY_MS } from "@/domain/time";
import { sessionWithEdit } from "../logs/claude-code-support";
import { jsonLines, readFiles, simulatedCapture, toHar } from "../logs/support";
import { freshDatabase } from "../support/database";
import { startIngest } from "../support/events";

const { db } = await freshDatabase();
const ingest = await startIngest(db);
afterAll(() => ingest.close());

const eventsOf = async (lines: unknown[]) => (await readFiles({ "a.jsonl": jsonLines(lines) })).events;

async function countAfter(...batches: any[][]) {
  const service = crypto.randomUUID();
  for (const batch of batches) {
    const body = JSON.stringify(batch.map((event) => ({ ...event, service })));
    const headers = { authorization: `Bearer ${ingest.key}`, "content-type": "application/json" };
    await fetch(`${ingest.url}/api/v1/events`, { method: "POST", headers, body });
  }
  const query = { from: Date.now() - DAY_MS, to: Date.now() + DAY_MS, filters: { service: [service] } };
  return (await queryMetrics(db, query)).rows[0]?.calls;
}

/** Three calls, the last a binding 400, each reported three ways at three times. */
async function reports() {
  const { lines, sim } = sessionWithEdit("claude-opus-5-6");
  const later = sim.capture().map((record) => ({ ...record, time: new Date(Date.now() + 900).toISOString() }));
  return {
    hook: (await eventsOf(sim.capture())).map(({ imported: _imported, ...event }) => event),
    transcript: await eventsOf(lines),
    har: await eventsOf([toHar(later)]),
  };
}

test.each([
  ["hook", "transcript"],
  ["transcript", "hook"],
  ["hook", "har"],
  ["har", "hook"],
  ["har", "transcript"],
])("calls from a %s and then a %s count once, apart or in one batch", async (first, second) => {
  const [apart, together] = [await reports(), await reports()];
  expect(apart[first][0].time).not.toBe(apart[second][0].time);
  expect(await countAfter(apart[first], apart[second])).toBe(3);
  expect(await countAfter([...together[first], ...together[second]])).toBe(3);
});

test("calls to a mock that repeats one id all count, once", async () => {
  const [first] = simulatedCapture();
  const events = await eventsOf([1, 2, 3].map((age) => ({ ...first, time: Date.now() - age * 1000 })));
  expect(await countAfter(events, events)).toBe(3);
});
