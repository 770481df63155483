import type { NewCall } from "@/db/calls/new-call";
import { type Stored, storeCalls } from "@/db/calls/store-calls";
import type { Database } from "@/db/client";
import { isDatabaseOutage, isQueryTimeout } from "@/db/errors";
import { WIRE_LIMITS } from "@/sdk/event";

/** One statement can be prepared while the other runs; more would only queue on the same rollup rows. */
const STATEMENTS_IN_FLIGHT = 2;
/** Below this, a second statement costs more than waiting to share the next one. */
const CALLS_WORTH_A_STATEMENT = 200;

interface Waiting {
  calls: NewCall[];
  resolve: (stored: Stored) => void;
  reject: (error: unknown) => void;
}

/** Lets requests that arrive together share a commit. Each still gets its answer only after that commit. */
export class Writer {
  private readonly waiting: Waiting[] = [];
  private waitingCalls = 0;
  private inFlight = 0;

  constructor(private readonly db: Database) {}

  /** The answer covers every call of the commit, and so other requests' too. */
  write(calls: NewCall[]): Promise<Stored> {
    if (calls.length === 0) return Promise.resolve({ stored: new Set(), baseless: new Set() });
    return new Promise((resolve, reject) => {
      this.waiting.push({ calls, resolve, reject });
      this.waitingCalls += calls.length;
      this.startNext();
    });
  }

  private take(mostCalls: number): Waiting[] {
    let requests = 0;
    let calls = 0;
    for (const request of this.waiting) {
      if (requests > 0 && calls + request.calls.length > mostCalls) break;
      requests += 1;
      calls += request.calls.length;
    }
    this.waitingCalls -= calls;
    return this.waiting.splice(0, requests);
  }

  private startNext(): void {
    const least = this.inFlight === 0 ? 1 : CALLS_WORTH_A_STATEMENT;
    if (this.inFlight < STATEMENTS_IN_FLIGHT && this.waitingCalls >= least) {
      void this.commit(this.take(WIRE_LIMITS.batchEvents));
    }
  }

  private async commit(group: Waiting[]): Promise<void> {
    this.inFlight += 1;
    try {
      await this.store(group);
    } catch (outage) {
      // Those who wait would meet the same database, each after a time-out of their own.
      for (const { reject } of [...group, ...this.take(Number.POSITIVE_INFINITY)]) reject(outage);
    } finally {
      this.inFlight -= 1;
      this.startNext();
    }
  }

  /** Throws only in an outage. Any other failure is narrowed down by halves, so that it fails its own request alone. */
  private async store(group: Waiting[]): Promise<void> {
    try {
      const stored = await storeCalls(
        this.db,
        group.flatMap(({ calls }) => calls),
      );
      for (const { resolve } of group) resolve(stored);
    } catch (error) {
      if (isDatabaseOutage(error) || isQueryTimeout(error)) throw error;
      if (group.length === 1) return group[0]?.reject(error);
      const middle = Math.ceil(group.length / 2);
      await this.store(group.slice(0, middle));
      await this.store(group.slice(middle));
    }
  }
}
