import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";

/** For `expect.poll`, which otherwise gives up after a second. */
export const PATIENTLY = { timeout: 90_000, interval: 50 };

function processTable() {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=,ppid=,stat="], { encoding: "utf8" });
  const table = stdout
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/));
  return table
    .filter(([, , state]) => !state?.startsWith("Z"))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

export function isRunning(pid: number) {
  return processTable().some((entry) => entry.pid === pid);
}

/** The main process of the embedded Postgres in a test's own data directory. */
export function postgresPid(dataDir: string) {
  return Number.parseInt(readFileSync(path.join(dataDir, "postgres/postmaster.pid"), "utf8"), 10);
}

/** Signals that Postgres and all its sessions, as a power cut or a frozen host would hit them. */
export function signalPostgres(dataDir: string, signal: NodeJS.Signals) {
  const main = postgresPid(dataDir);
  // Stopped first, so that it starts no new session meanwhile.
  process.kill(main, "SIGSTOP");
  const sessions = processTable().filter(({ parent }) => parent === main);
  for (const pid of [...sessions.map((session) => session.pid), main]) {
    try {
      process.kill(pid, signal);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
    }
  }
}
