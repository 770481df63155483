/** `npm run bench:citus -- [--quick]`: a distributed database beside a plain one. docs/architecture.md has the set-up. */

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { distribute } from "@/db/citus/distribute";
import { connect, disconnect } from "@/db/client";
import { startEmbedded } from "@/db/embedded/start";
import { CITUS_SHARDS, CITUS_WORKERS, inDatabase, joinWorkers } from "../support/citus";
import { query } from "../support/processes";
import "../support/secret";
import { type Figure, median, ratios, repeat, round, TABLE_HEAD, tableRow } from "./figure";
import { postgresCpuMs, serverCpuMs } from "./server/cpu";
import { callsInHistory, withHistories } from "./server/history";
import { BATCH, BATCH_SENDERS, freshEvents, ingestRate } from "./server/ingest";
import { type Installation, install } from "./server/installation";
import { timeReads } from "./server/reads";

const coordinator = process.env.DATABASE_URL ?? "";
assert.ok(coordinator && CITUS_WORKERS.length > 0, "Set DATABASE_URL and BINDWATCH_TEST_CITUS_WORKERS.");
const size = { quick: process.argv.includes("--quick"), rounds: 5, longRounds: 3 };
const calls = callsInHistory(size);
const ESTIMATED_WORKERS = 10;

const [PLAIN, CITUS] = [`bindwatch_plain_${calls}`, `bindwatch_citus_${calls}`];
const nodes = [coordinator, ...CITUS_WORKERS].map((url) => connect(url, { max: 1 }));
const engines: Installation[] = [];

/** The cluster may run another version of Postgres than the history was made with, so it goes through a dump. */
async function copyHistory(folder: string, url: string) {
  const history = await startEmbedded(folder);
  try {
    const copy = 'pg_dump --no-owner --no-acl "$0" | psql -qX -v ON_ERROR_STOP=1 -o /dev/null "$1"';
    await promisify(execFile)("bash", ["-o", "pipefail", "-c", copy, history.url, url]);
  } finally {
    await history.stop();
  }
}

async function makeDatabases() {
  await dropDatabases();
  await query(coordinator, `create database ${PLAIN}`);
  await withHistories(size, (_, large) => copyHistory(large, inDatabase(coordinator, PLAIN)));
  await query(inDatabase(coordinator, PLAIN), "vacuum analyze");
  await query(coordinator, `create database ${CITUS} template ${PLAIN} strategy file_copy`);
  await joinWorkers(coordinator, CITUS);
  const db = connect(inDatabase(coordinator, CITUS), { timeoutSeconds: 0 });
  await distribute(db, CITUS_SHARDS).finally(() => disconnect(db));
  await query(inDatabase(coordinator, CITUS), "vacuum analyze");
  await query(coordinator, `comment on database ${CITUS} is 'ready'`);
}

async function dropDatabases() {
  for (const node of [coordinator, ...CITUS_WORKERS])
    for (const name of [PLAIN, CITUS]) await query(node, `drop database if exists ${name} with (force)`);
}

async function installation(name: string) {
  const product = await install({ url: inDatabase(coordinator, name), stop: async () => {} });
  engines.push(product);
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
  const results = await repeat(size.longRounds, async () => ({
    plain: await diagnose(plain),
    citus: await diagnose(citus),
  }));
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
  return [...(await timeReads([plain, citus], size.rounds))].map(([what, [baseline = [], times = []]]) =>
    against(what, times, baseline, " ms", { atMost: 2 }),
  );
}

try {
  const kept = `select from pg_database where datname = '${CITUS}' and shobj_description(oid, 'pg_database') = 'ready'`;
  if ((await query(coordinator, kept)).length === 0) await makeDatabases();
  const [plain, citus] = [await installation(PLAIN), await installation(CITUS)];
  assert.deepEqual(await citus.totals(), await plain.totals());
  console.log(`Citus against plain Postgres, with ${round(calls)} calls stored.\n\n${TABLE_HEAD}`);
  // The diagnosis adds calls, which the alerts would then read beside the timed reads.
  for (const measure of [measureReads, measureDiagnosis])
    for (const figure of await measure(plain, citus)) console.log(tableRow(figure));
} finally {
  for (const product of engines) await product.stop();
  for (const node of nodes) await disconnect(node);
  if (!process.env.BENCH_DATA) await dropDatabases();
}
