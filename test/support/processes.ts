import { readFileSync } from "node:fs";
import path from "node:path";
import postgres from "postgres";
import { connectionUrl, prepareLayout } from "@/db/embedded/layout";

/** For `expect.poll`, which otherwise gives up after a second. */
export const PATIENTLY = { timeout: 90_000, interval: 50 };

/** False when there is no such process. */
function signal(pid: number, name: NodeJS.Signals | 0) {
  try {
    return process.kill(pid, name);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ESRCH") return false;
    throw error;
  }
}

export function isRunning(pid: number) {
  return signal(pid, 0);
}

export function embeddedUrl(dataDir: string) {
  return connectionUrl(prepareLayout(dataDir));
}

export async function query(databaseUrl: string, statement: string): Promise<any[]> {
  const sql = postgres(databaseUrl, { max: 1, onnotice: () => {} });
  return [...(await sql.unsafe(statement).finally(() => sql.end()))];
}

/** The main process of the embedded Postgres in a test's own data directory. */
export function postgresPid(dataDir: string) {
  return Number.parseInt(readFileSync(path.join(dataDir, "postgres/postmaster.pid"), "utf8"), 10);
}

/** A function that signals that Postgres and all of its sessions, as a crashed or frozen host would hit them. */
export async function postgresProcesses(dataDir: string) {
  const sessions = await query(embeddedUrl(dataDir), "select pid from pg_stat_activity where pid <> pg_backend_pid()");
  const pids = [postgresPid(dataDir), ...sessions.map(({ pid }) => pid)];
  return (name: NodeJS.Signals) => {
    for (const pid of pids) signal(pid, name);
  };
}
