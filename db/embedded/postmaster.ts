import { chmodSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { CLUSTER, type Layout, PORT } from "./layout";
import { isListening } from "./lock";
import { pidFilePath, readPidFile } from "./pid-file";
import { lastFailure, runProgram } from "./run-program";

export interface Postmaster {
  exited: Promise<unknown>;
  stop(): Promise<void>;
}

const POLL_MS = 25;
const PATIENCE_MS = 30_000;
/** Postgres's signal for ending every session, writing a checkpoint and exiting. */
const FAST_SHUTDOWN = "SIGINT";

function settings({ sockets }: Layout): string[] {
  return Object.entries({
    listen_addresses: "",
    port: PORT,
    unix_socket_directories: sockets,
    unix_socket_permissions: "0700",
    // Statements and error details can hold labels.
    log_min_error_statement: "panic",
    log_error_verbosity: "terse",
    log_checkpoints: "off",
  }).map(([name, value]) => `--${name}=${value}`);
}

/** Postgres outlives a killed parent. Shutting it down cleanly lets it start again as this process's child. */
export async function stopOrphan(layout: Layout): Promise<void> {
  const orphan = readPidFile(layout);
  const socket = path.join(layout.sockets, `.s.PGSQL.${PORT}`);
  // Somebody started Postgres on this data by hand. If it is still running, ours will refuse and say so.
  if (orphan?.cluster === layout.cluster && orphan.sockets && orphan.sockets !== layout.sockets) return;
  // A copy of a running database names the original's process, which is not ours to stop.
  if (orphan?.sockets === layout.sockets && (await isListening(socket))) {
    process.kill(orphan.pid, FAST_SHUTDOWN);
    const deadline = Date.now() + PATIENCE_MS;
    while (await isListening(socket)) {
      if (Date.now() > deadline) throw new Error(`The Postgres left running as process ${orphan.pid} does not stop.`);
      await setTimeout(POLL_MS);
    }
  }
  // Postgres would refuse to start if the dead server's id has gone to another process since.
  rmSync(pidFilePath(layout), { force: true });
  rmSync(`${socket}.lock`, { force: true });
}

async function launch(layout: Layout, binaries: string): Promise<Postmaster | undefined> {
  const args = ["-D", path.join(layout.dataDirForOwner, CLUSTER), ...settings(layout)];
  const { child, exited } = runProgram(layout, path.join(binaries, "postgres"), args);
  const stop = async (): Promise<void> => {
    child.kill(FAST_SHUTDOWN);
    await exited;
  };
  while (await Promise.race([exited.then(() => false), setTimeout(POLL_MS, true)])) {
    const state = readPidFile(layout);
    if (state?.ready && state.pid === child.pid) return { exited, stop };
  }
  return undefined;
}

/** Resolves once the server takes connections, which after a crash is when it has recovered. */
export async function startPostmaster(layout: Layout, binaries: string): Promise<Postmaster> {
  // Postgres refuses a folder that others can read, as a restored copy may be.
  chmodSync(layout.cluster, 0o700);
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    await stopOrphan(layout);
    const postmaster = await launch(layout, binaries);
    if (postmaster) return postmaster;
    const failure = lastFailure(layout);
    // The sessions of a killed server take a moment to notice and leave.
    const passing = failure.includes("pre-existing shared memory") && Date.now() < deadline;
    if (!passing) throw new Error(`Postgres did not start: ${failure}. Its log is ${layout.log}.`);
    await setTimeout(10 * POLL_MS);
  }
}
