import { expect, vi } from "vitest";
import { ROLLUPS } from "@/db/metrics/rollups";
import { embeddedUrl, PATIENTLY, query } from "../support/processes";
import type { Server } from "../support/server";
import { totals } from "../support/server-for-test";
import type { SentCall } from "./load";

function ids(calls: { id: string }[]) {
  return calls.map(({ id }) => id).sort();
}

/** The rows, every rollup, the breaks and the API hold exactly these calls: none missing, none twice. */
export async function expectExactly(calls: SentCall[], server: Server, databaseUrl = embeddedUrl(server.dataDir)) {
  const breaks = calls.filter(({ isBreak }) => isBreak);
  expect(breaks.length).toBeGreaterThan(0);
  expect(ids(await query(databaseUrl, "select id from calls"))).toEqual(ids(calls));

  const counts = { calls: calls.length, prefix_allowed_calls: breaks.length };
  for (const { table } of ROLLUPS) {
    const sums = `select sum(calls)::int as calls, sum(prefix_allowed_calls)::int as prefix_allowed_calls from ${table}`;
    expect(await query(databaseUrl, sums), table).toEqual([counts]);
  }

  // The diagnosis follows ingest.
  const waiting = "select from diagnosis_queue";
  await vi.waitFor(async () => expect(await query(databaseUrl, waiting)).toHaveLength(0), PATIENTLY);
  expect(ids(await query(databaseUrl, "select call_id as id from findings where breaks > 0"))).toEqual(ids(breaks));
  expect(await totals(server)).toMatchObject({ ...counts, breaks: breaks.length });
}
