import { readFileSync } from "node:fs";

/** Linux's record of the most that a process has held. Node's `maxRSS` would start at its parent's size. */
export function peakMiB(pid) {
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1] ?? 0) / 1024;
}
