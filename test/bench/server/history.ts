import assert from "node:assert/strict";
import path from "node:path";
import { sql } from "drizzle-orm";
import { DAY_MS } from "@/metrics/time";
import { BATCH } from "./ingest";
import { type Installation, inBatches, postAll, withInstallation } from "./installation";
import { traffic } from "./traffic";

async function fill(product: Installation, calls: number) {
  const to = Date.now();
  const sent = { calls, breaks: 0, prefix_mismatch_calls: 0 };
  function* counted() {
    for (const event of traffic({ seed: 1, calls, from: to - 30 * DAY_MS, to, outlines: "breaking" })) {
      if (event.expect_break) sent.breaks++;
      if (event.input_transformations.length > 0) sent.prefix_mismatch_calls++;
      yield event;
    }
  }
  await postAll(product.server.url, product.key, inBatches(counted(), 4 * BATCH), 3);
  await product.diagnosed();
  const totals = await product.totals();
  assert.deepEqual(totals, { ...totals, ...sent });
  await product.db.execute(sql`vacuum analyze`);
}

/** An installation with 30 days of calls, sent through ingest. `BENCH_DATA` names a folder that keeps them between runs. */
export function withHistory<T>(calls: number, work: (product: Installation) => Promise<T>) {
  const kept = process.env.BENCH_DATA && path.join(process.env.BENCH_DATA, `${calls}`);
  return withInstallation(async (product) => {
    if (!(await product.totals())) await fill(product, calls);
    assert.equal((await product.totals("route=api.anthropic.com")).calls, calls);
    return work(product);
  }, kept);
}
