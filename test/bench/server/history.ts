import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import path from "node:path";
import { sql } from "drizzle-orm";
import { storeBreakdowns } from "@/db/breakdowns/store";
import { totalAccounts } from "@/db/conversations/follow";
import { DAY_MS } from "@/domain/time";
import type { Size } from "../figure";
import { BATCH } from "./ingest";
import { type Installation, inBatches, postAll, withInstallation } from "./installation";
import { messyTraffic } from "./messy-traffic";
import { multiply } from "./multiply";
import { tally } from "./tally";

async function fill(product: Installation, calls: number, days: number) {
  const to = Date.now();
  const sent = tally(messyTraffic({ seed: 1, calls, from: to - days * DAY_MS, to }));
  await postAll(product.server.url, product.key, inBatches(sent.events, 4 * BATCH), 3);
  await product.diagnosed();
  sent.check(await product.totals());
  await totalAccounts(product.db);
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

let folder: string | undefined;

/** The parts of a run share it. `BENCH_DATA` keeps it between runs. */
function dataFolder() {
  if (folder) return folder;
  const made = process.env.BENCH_DATA ?? mkdtempSync("/tmp/bindwatch-bench-");
  mkdirSync(made, { recursive: true });
  execFileSync("chmod", ["a+x", made]);
  if (!process.env.BENCH_DATA) process.on("exit", () => rmSync(made, { recursive: true, force: true }));
  folder = made;
  return made;
}

export const callsInHistory = ({ quick }: Size) => Number(process.env.BENCH_CALLS ?? (quick ? 20_000 : 10_000_000));

/** Two data folders with a month of calls, the second ten times the first. */
export async function withHistories<T>(size: Size, work: (small: string, large: string) => Promise<T>) {
  const calls = callsInHistory(size);
  const [small, large] = [path.join(dataFolder(), `${calls / 10}`), path.join(dataFolder(), `${calls}`)];
  // A quick run has too few calls for a month, and would spend its time on empty hours.
  const days = size.quick ? 5 : 30;
  if (!existsSync(small)) await withInstallation((product) => fill(product, calls / 10, days), small);
  if (!existsSync(large)) {
    execFileSync("cp", ["-a", small, large]);
    await withInstallation(growTenfold, large);
  }
  return work(small, large);
}
