import { setImmediate, setTimeout } from "node:timers/promises";
import { createMonitor, type Monitor } from "@/sdk/index";
import { MINUTE } from "./agent";
import { type ScheduledCall, schedule } from "./schedule";

/** Keeps the hook's queue short, and lets the server in this process answer its other requests meanwhile. */
const CALLS_PER_BATCH = 500;
const CALLS_PER_TURN = 20;
const MS_PER_OUTPUT_TOKEN = 12;

export interface Destination {
  url: string;
  key: string;
  log: (line: string) => void;
}

/** Plays the story through the real hook: first what happened before `start`, then the rest as its time comes. */
export class Traffic {
  private readonly calls: Generator<ScheduledCall, never>;
  private readonly monitor: Monitor;
  private readonly rescuingMonitor: Monitor;
  private call: ScheduledCall;
  private clock = 0;

  constructor(
    destination: Destination,
    private readonly start: number,
  ) {
    this.calls = schedule(start);
    this.call = this.calls.next().value;
    const options = { ...destination, flushTimeoutMs: MINUTE, now: () => this.clock, fetch: this.answer };
    this.monitor = createMonitor({ ...options, rescue: false });
    // Its warning of a rescue is part of the story, and no fault of this server.
    this.rescuingMonitor = createMonitor({ ...options, rescue: true, log: () => undefined });
  }

  async playHistory(stop: AbortSignal): Promise<void> {
    let delivering: Promise<unknown> | undefined;
    for (let count = 1; this.call.time < this.start && !stop.aborted; count++) {
      await this.playCall();
      if (count % CALLS_PER_TURN === 0) await setImmediate();
      if (count % CALLS_PER_BATCH !== 0) continue;
      await delivering;
      delivering = this.flush();
    }
    await this.flush();
  }

  async playLive(stop: AbortSignal): Promise<void> {
    while (!stop.aborted) {
      const wait = this.call.time - Date.now();
      if (wait > 0) await setTimeout(wait, undefined, { signal: stop }).catch(() => {});
      else await this.playCall();
    }
    await this.flush();
  }

  private readonly answer: typeof fetch = async (url, init) => {
    const { api } = this.call.conversation;
    const response = await api.fetch(url, init);
    this.clock += 300 + MS_PER_OUTPUT_TOKEN * (api.last.message?.usage.output_tokens ?? 0);
    return response;
  };

  private flush(): Promise<unknown> {
    return Promise.all([this.monitor.flush(), this.rescuingMonitor.flush()]);
  }

  private async playCall(): Promise<void> {
    const { time, labels, rescues, url, init } = this.call;
    const monitor = rescues ? this.rescuingMonitor : this.monitor;
    this.clock = time;
    const response = await monitor.withLabels(labels, () => monitor.fetch(url, init));
    await response.arrayBuffer();
    this.call = this.calls.next().value;
  }
}
