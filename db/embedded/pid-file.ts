import { readFileSync } from "node:fs";
import path from "node:path";
import type { Layout } from "./layout";

export interface PidFile {
  pid: number;
  cluster: string;
  sockets: string;
  ready: boolean;
}

export function pidFilePath({ cluster }: Layout): string {
  return path.join(cluster, "postmaster.pid");
}

/** What Postgres last wrote about itself. The file outlives a killed server. */
export function readPidFile(layout: Layout): PidFile | undefined {
  try {
    const [pid, cluster = "", , , sockets = "", , , status] = readFileSync(pidFilePath(layout), "utf8").split("\n");
    return { pid: Number(pid), cluster, sockets, ready: status?.trim() === "ready" };
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
