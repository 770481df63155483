import { spawn } from "node:child_process";
import { chmodSync, closeSync, openSync, readFileSync, rmSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Layout, PORT } from "./layout";
import { isListening } from "./lock";
import { asOwner } from "./owner";
import { pidFilePath, readPidFile } from "./pid-file";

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
  // A copy of a running database names the original's process, which is not ours to stop.
  if (orphan?.cluster === layout.cluster && (await isListening(orphan.socket))) {
    process.kill(orphan.pid, FAST_SHUTDOWN);
    const deadline = Date.now() + PATIENCE_MS;
    while (await isListening(orphan.socket)) {
      if (Date.now() > deadline) throw new Error(`The Postgres left running as process ${orphan.pid} does not stop.`);
      await setTimeout(POLL_MS);
    }
  }
  // Postgres would refuse to start if the dead server's id has gone to another process since.
  rmSync(pidFilePath(layout), { force: true });
  rmSync(path.join(layout.sockets, `.s.PGSQL.${PORT}.lock`), { force: true });
}

async function launch(layout: Layout, binaries: string): Promise<Postmaster | undefined> {
  const log = openSync(layout.log, "a", 0o600);
  const child = spawn(path.join(binaries, "postgres"), ["-D", layout.cluster, ...settings(layout)], {
    ...asOwner(layout.owner),
    stdio: ["ignore", log, log],
    // Ctrl-C must not reach it before the requests in flight are finished.
    detached: true,
  });
  closeSync(log);
  const exited = new Promise<true>((resolve) => child.on("exit", () => resolve(true)).on("error", () => resolve(true)));
  const stop = async (): Promise<void> => {
    child.kill(FAST_SHUTDOWN);
    await exited;
  };
  while (!(await Promise.race([exited, setTimeout(POLL_MS, false)]))) {
    const state = readPidFile(layout);
    if (state?.ready && state.pid === child.pid) return { exited, stop };
  }
  return undefined;
}

function lastFailure({ log }: Layout): string {
  return [...readFileSync(log, "utf8").matchAll(/(?:FATAL|PANIC): +(.*)/g)].at(-1)?.[1] ?? "it exited";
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
