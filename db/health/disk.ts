import { statfsSync } from "node:fs";
import { type Disk, diskState } from "@/domain/health/disk";

/** Postgres cannot say how much room it has, so this needs a folder on its disk. The embedded database sets it. */
export function readDisk(): Disk | undefined {
  const folder = process.env.BINDWATCH_DATABASE_DISK?.trim();
  if (!folder) return undefined;
  try {
    const { bavail, blocks, bsize } = statfsSync(folder);
    // Some network and virtual file systems report no size.
    return blocks > 0 ? { free_bytes: bavail * bsize, total_bytes: blocks * bsize } : undefined;
  } catch {
    return undefined;
  }
}

export function isDiskFull(): boolean {
  const disk = readDisk();
  return disk !== undefined && diskState(disk) === "disk_full";
}

/** For the start, so that a mistyped folder does not silently turn the warnings off. */
export function checkDiskSetting(): void {
  const folder = process.env.BINDWATCH_DATABASE_DISK?.trim();
  if (folder && !readDisk())
    throw new Error(`BINDWATCH_DATABASE_DISK is "${folder}", whose free space cannot be read.`);
}
