import type { Logger } from "pino";
import { Traffic } from "@/demo/traffic";

export interface Demo {
  stop(): Promise<void>;
}

/** Resolves once the history is stored. Live traffic then keeps coming until `stop`. */
export async function startDemo({ url, key, log }: { url: string; key: string; log: Logger }): Promise<Demo> {
  const traffic = new Traffic({ url, key, log: (line) => log.warn(line) }, Date.now());
  await traffic.playHistory();
  const stopping = new AbortController();
  const live = traffic.playLive(stopping.signal).catch((err) => log.error({ err }, "the demo's traffic stopped"));
  return {
    async stop() {
      stopping.abort();
      await live;
    },
  };
}
