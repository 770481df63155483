/** The entry of the diagnosis's own thread, where a large batch holds up neither ingest nor the pages. */
import { parentPort, workerData } from "node:worker_threads";
import { connect } from "@/db/client";
import { diagnoseQueued, type HeldBatch } from "@/diagnosis/worker";
import type { ThreadStart } from "./diagnosis-job";
import { createLog } from "./log";
import { POOLS } from "./pools";
import { schedule } from "./scheduler";

const { databaseUrl, ...start } = workerData as ThreadStart;
const db = connect(databaseUrl, POOLS.diagnosis);
const log = createLog();
let { order } = start;

function onBatch(batch: HeldBatch): void {
  order = undefined;
  parentPort?.postMessage(batch);
}

schedule([{ name: "diagnosis", everyMs: 500, run: () => diagnoseQueued(db, { log, order, onBatch }) }], log);
