import { defaultMaxListeners, setMaxListeners } from "node:events";
import { setTimeout } from "node:timers/promises";
import type { Logger } from "pino";
import { explain } from "./explain";

export interface Job {
  name: string;
  /** The pause between the end of one run and the start of the next, so runs never overlap. */
  everyMs: number;
  /** A long run should return early once `stopping` is aborted. */
  run(stopping: AbortSignal): Promise<unknown>;
}

const LONGEST_RETRY_MS = 30_000;
const STOP_WAIT_MS = 5_000;

async function repeat(job: Job, log: Logger, stopping: AbortSignal): Promise<void> {
  let failure: string | undefined;
  while (!stopping.aborted) {
    const began = Date.now();
    try {
      await job.run(stopping);
      if (failure !== undefined) log.info({ job: job.name }, "background job recovered");
      failure = undefined;
    } catch (err) {
      // An outage is logged once, not once a second. A job that ran for long had recovered, and has failed anew.
      const isNew = explain(err) !== failure || Date.now() - began > LONGEST_RETRY_MS;
      if (isNew && !stopping.aborted) log.error({ job: job.name, err }, "background job failed");
      failure = explain(err);
    }
    const pauseMs = failure === undefined ? job.everyMs : Math.min(job.everyMs, LONGEST_RETRY_MS);
    await setTimeout(pauseMs, undefined, { signal: stopping }).catch(() => {});
  }
}

/** Runs each job now and then again and again, until the returned function is called. */
export function schedule(jobs: Job[], log: Logger): () => Promise<void> {
  const stopping = new AbortController();
  // Every job listens while it pauses, and Node would warn of a leak from the eleventh on.
  setMaxListeners(jobs.length + defaultMaxListeners, stopping.signal);
  const running = Promise.all(jobs.map((job) => repeat(job, log, stopping.signal)));
  return async () => {
    stopping.abort();
    // Every job works in transactions, so one that is cut off loses nothing.
    await Promise.race([running, setTimeout(STOP_WAIT_MS, undefined, { ref: false })]);
  };
}
