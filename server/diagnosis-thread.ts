/** The entry of a lane's own thread, where a large batch holds up neither ingest, the pages nor the other lane. */
import { parentPort, workerData } from "node:worker_threads";
import { connect } from "@/db/client";
import { diagnoseQueued, type HeldBatch } from "@/diagnosis/worker";
import type { LaneStart } from "./diagnosis-jobs";
import { createLog } from "./log";
import { POOLS } from "./pools";
import { schedule } from "./scheduler";

const { name, lane, databaseUrl, ...start } = workerData as LaneStart;
const db = connect(databaseUrl, POOLS.diagnosis);
const log = createLog();
let { rota } = start;

function onBatch(batch: HeldBatch): void {
  rota = undefined;
  parentPort?.postMessage(batch);
}

schedule([{ name, everyMs: 500, run: () => diagnoseQueued(db, { log, lane, rota, onBatch }) }], log);
