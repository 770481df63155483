/** CPU time is read from /proc, so this needs Linux. */

import { readFileSync } from "node:fs";
import { sql } from "drizzle-orm";
import { type Executor, rows } from "@/db/client";
import type { Installation } from "./installation";

const TICK_MS = 10;

/** The fields of a process's `stat` after its name. */
function statOf(pid: number | string) {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  return stat.slice(stat.lastIndexOf(")") + 2).split(" ");
}

/** Of the process and its children that have ended. */
function cpuMsOf(pid: number | string) {
  return statOf(pid)
    .slice(11, 15)
    .reduce((ms, ticks) => ms + Number(ticks) * TICK_MS, 0);
}

/** Of one Postgres server, but for the connection that asks. */
export async function postgresCpuMs(db: Executor): Promise<number> {
  const backends = await rows<{ pid: number; own: boolean }>(
    db,
    sql`select pid, pid = pg_backend_pid() as own from pg_stat_activity`,
  );
  const postmaster = statOf(backends.find(({ own }) => own)?.pid as number)[1] as string;
  try {
    const pids = [postmaster, ...backends.filter(({ own }) => !own).map(({ pid }) => pid)];
    return pids.reduce<number>((ms, pid) => ms + cpuMsOf(pid), 0);
  } catch (error) {
    // One has just ended, and now counts under the postmaster.
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return postgresCpuMs(db);
    throw error;
  }
}

export const serverCpuMs = ({ server }: Installation) => cpuMsOf(server.process.pid as number);

/** Of the server and all of Postgres, but for the connection on which the benchmark watches the queue. */
export async function cpuMs(product: Installation) {
  return (await postgresCpuMs(product.db)) + serverCpuMs(product);
}
