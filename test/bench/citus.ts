/** `npm run bench:citus -- [--quick]`: a distributed database beside a plain one. docs/architecture.md has the set-up. */
import assert from "node:assert/strict";
import { distribute } from "@/db/citus/distribute";
import { connect, disconnect } from "@/db/client";
import { migrate } from "@/db/migrate";
import { packagePath } from "@/server/package-path";
import { CITUS_SHARDS, CITUS_WORKERS, inDatabase, joinWorkers } from "../support/citus";
import { query } from "../support/processes";
import "../support/secret";
import { type Figure, median, ratios, repeat, round, TABLE_HEAD, tableRow } from "./figure";
import { postgresCpuMs, serverCpuMs } from "./server/cpu";
import { fill } from "./server/history";
import { BATCH, BATCH_SENDERS, freshEvents, ingestRate } from "./server/ingest";
import { type Installation, install } from "./server/installation";
import { timeReads } from "./server/reads";

const coordinator = process.env.DATABASE_URL ?? "";
assert.ok(coordinator && CITUS_WORKERS.length > 0, "Set DATABASE_URL and BINDWATCH_TEST_CITUS_WORKERS.");
const calls = Number(process.env.BENCH_CALLS ?? (process.argv.includes("--quick") ? 5_000 : 100_000));
const DAYS = 5;
const ROUNDS = 3;
const ESTIMATED_WORKERS = 10;

const to = Date.now();
const nodes = [coordinator, ...CITUS_WORKERS].map((url) => connect(url, { max: 1 }));
const engines: Installation[] = [];

async function installation(name: string, distributed: boolean) {
  const url = inDatabase(coordinator, name);
  await query(coordinator, `create database ${name}`);
  const db = connect(url, { timeoutSeconds: 0 });
  await migrate(db, packagePath("db/migrations"));
  const stop = async () => {
    for (const node of [coordinator, ...CITUS_WORKERS])
      await query(node, `drop database if exists ${name} with (force)`);
  };
  if (distributed) {
    await joinWorkers(coordinator, name);
    await distribute(db, CITUS_SHARDS);
  }
  await disconnect(db);
  const product = await install({ url, stop });
  engines.push(product);
  await fill(product, calls, to, DAYS);
  return product;
}

const sum = (numbers: number[]) => numbers.reduce((total, each) => total + each, 0);

/** Calls a second until diagnosed, and the milliseconds of CPU for each. Nothing else may be using the nodes. */
async function diagnose(product: Installation) {
  const events = freshEvents(Math.min(calls / 2, 20_000), { outlines: "all", turns: 40 });
  const used = async () => [serverCpuMs(product), ...(await Promise.all(nodes.map(postgresCpuMs)))];
  const before = await used();
  const { diagnosed: rate } = await ingestRate(product, events, BATCH, BATCH_SENDERS);
  const spent = (await used()).map((ms, at) => (ms - (before[at] as number)) / events.length);
  const [, ofCoordinator = 0, ...ofWorkers] = spent;
  return { rate, perCpuSecond: 1000 / sum(spent), coordinator: ofCoordinator, workers: sum(ofWorkers) };
}

function against(what: string, citus: number[], plain: number[], unit: string, target?: Figure["target"]): Figure {
  const detail = `${round(median(citus))} against ${round(median(plain))}${unit}`;
  return { what, samples: ratios(citus, plain), target, detail };
}

/** The engines take turns, so that a noisy moment falls on both. */
async function measureDiagnosis(plain: Installation, citus: Installation): Promise<Figure[]> {
  const results = await repeat(ROUNDS, async () => ({ plain: await diagnose(plain), citus: await diagnose(citus) }));
  const both = (name: "rate" | "perCpuSecond") =>
    [results.map(({ citus }) => citus[name]), results.map(({ plain }) => plain[name])] as const;
  const cpu = (engine: "plain" | "citus", node: "coordinator" | "workers") =>
    round(1000 * median(results.map((result) => result[engine][node])));
  return [
    against("Diagnosed calls a second", ...both("rate"), "", { atLeast: 0.5 }),
    against("Diagnosed calls for each second of CPU, the server's included", ...both("perCpuSecond"), ""),
    {
      what: "The coordinator's share of the database's CPU",
      samples: results.map(({ citus }) => (100 * citus.coordinator) / (citus.coordinator + citus.workers)),
      unit: "%",
      detail: `${cpu("citus", "coordinator")} µs a call, and ${cpu("citus", "workers")} on the workers`,
    },
    {
      what: `An estimate of the calls that ${ESTIMATED_WORKERS} workers and a coordinator can take, against one such machine`,
      samples: results.map(
        ({ plain, citus }) => plain.coordinator / Math.max(citus.coordinator, citus.workers / ESTIMATED_WORKERS),
      ),
      detail: `The busiest node's CPU, against ${cpu("plain", "coordinator")} µs a call on plain Postgres`,
    },
  ];
}

async function measureReads(plain: Installation, citus: Installation): Promise<Figure[]> {
  const baseline = await timeReads(plain, ROUNDS);
  return [...(await timeReads(citus, ROUNDS))].map(([what, times]) =>
    against(what, times, baseline.get(what) ?? [], " ms", { atMost: 2 }),
  );
}

try {
  const plain = await installation(`bindwatch_plain_${to}`, false);
  const citus = await installation(`bindwatch_citus_${to}`, true);
  assert.deepEqual(await citus.totals(), await plain.totals());
  console.log(`Citus against plain Postgres, with ${round(calls)} calls stored.\n\n${TABLE_HEAD}`);
  for (const measure of [measureDiagnosis, measureReads])
    for (const figure of await measure(plain, citus)) console.log(tableRow(figure));
} finally {
  for (const product of engines) await product.stop();
  for (const node of nodes) await disconnect(node);
}
