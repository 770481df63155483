import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { sql } from "drizzle-orm";
import { storeBreakdowns } from "@/db/breakdowns/store";
import { DAY_MS } from "@/domain/time";
import { BATCH } from "./ingest";
import { type Installation, inBatches, postAll, withInstallation } from "./installation";
import { messyTraffic } from "./messy-traffic";
import { multiply } from "./multiply";
import { tally } from "./tally";

export async function fill(product: Installation, calls: number, to = Date.now(), days = 30) {
  const sent = tally(messyTraffic({ seed: 1, calls, from: to - days * DAY_MS, to }));
  await postAll(product.server.url, product.key, inBatches(sent.events, 4 * BATCH), 3);
  await product.diagnosed();
  sent.check(await product.totals());
  await storeBreakdowns(product.db, to);
  await product.db.execute(sql`vacuum analyze`);
}

async function growTenfold(product: Installation) {
  const before = await product.totals();
  await multiply(product.db, 10);
  const after = await product.totals();
  for (const metric of ["calls", "breaks", "dropped_blocks"]) assert.equal(after[metric], 10 * before[metric]);
  await product.db.execute(sql`vacuum analyze`);
}

/** Two data folders with 30 days of calls, the second ten times the first. `BENCH_DATA` keeps them between runs. */
export async function withHistories<T>(calls: number, work: (small: string, large: string) => Promise<T>) {
  const folder = process.env.BENCH_DATA ?? mkdtempSync("/tmp/bindwatch-bench-");
  execFileSync("chmod", ["a+x", folder]);
  const [small, large] = [path.join(folder, `${calls / 10}`), path.join(folder, `${calls}`)];
  try {
    if (!existsSync(small)) await withInstallation((product) => fill(product, calls / 10), small);
    if (!existsSync(large)) {
      execFileSync("cp", ["-a", small, large]);
      await withInstallation(growTenfold, large);
    }
    return await work(small, large);
  } finally {
    if (!process.env.BENCH_DATA) rmSync(folder, { recursive: true, force: true });
  }
}
