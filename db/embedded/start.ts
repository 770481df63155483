import { rmSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { findBinaries } from "./binaries";
import { createClusterIfMissing } from "./create-cluster";
import { connectionUrl, type Layout, prepareLayout, removeTmpFolder } from "./layout";
import { takeLock } from "./lock";
import { type Postmaster, startPostmaster, stopOrphan } from "./postmaster";

export interface EmbeddedOptions {
  /** Deletes the existing database first. */
  fresh?: boolean;
  /** Told when Postgres exits unasked, and of each failure to start it again. */
  onTrouble?: (error: unknown) => void;
}

export interface Postgres {
  url: string;
  stop(): Promise<void>;
}

export class DataInUse extends Error {
  constructor(
    dataDir: string,
    readonly url: string,
  ) {
    super(`Another Bindwatch is already using ${dataDir}. Stop it, or choose another --data-dir.`);
  }
}

const RESTART_PAUSE_MS = 1_000;

/** Starts Postgres again whenever it exits, until the returned function is called. */
async function supervise(layout: Layout, binaries: string, options: EmbeddedOptions): Promise<() => Promise<void>> {
  let running: Postmaster | undefined = await startPostmaster(layout, binaries);
  let stopping = false;
  const watching = (async (): Promise<void> => {
    while (!stopping) {
      await (running?.exited ?? setTimeout(RESTART_PAUSE_MS));
      if (stopping) return;
      if (running) options.onTrouble?.(new Error("Postgres exited; starting it again"));
      running = await startPostmaster(layout, binaries).catch((error) => void options.onTrouble?.(error));
    }
    await running?.stop();
  })();
  return async () => {
    stopping = true;
    await running?.stop();
    await watching;
  };
}

/** Runs a real Postgres on the data in `dataDir`, creating it if need be. */
export async function startEmbedded(dataDir: string, options: EmbeddedOptions = {}): Promise<Postgres> {
  const layout = prepareLayout(dataDir);
  const url = connectionUrl(layout);
  const lock = await takeLock(layout.lock);
  if (!lock) throw new DataInUse(layout.dataDir, url);
  const release = (): void => {
    if (!lock.listening) return;
    lock.close();
    removeTmpFolder(layout);
  };
  try {
    if (options.fresh) {
      await stopOrphan(layout);
      rmSync(layout.cluster, { recursive: true, force: true });
    }
    const binaries = findBinaries(layout);
    await createClusterIfMissing(layout, binaries);
    const stopPostgres = await supervise(layout, binaries, options);
    return { url, stop: () => stopPostgres().finally(release) };
  } catch (error) {
    lock.close();
    throw error;
  }
}
