import type { Database } from "@/db/client";
import { addRefusals, type RefusalCount } from "@/db/health/senders";
import type { EventRefusal, RequestRefusal } from "@/domain/health/refusals";
import { UNKNOWN_LABEL } from "@/domain/metrics/dimensions";
import { floorTo, HOUR_MS } from "@/domain/time";

const FLUSH_DELAY_MS = 1000;
const MOST_NAMED_SERVICES = 200;

/** Counts refusals in memory and stores them a moment later, so that a flood of them costs the database nothing. */
export class RefusalLog {
  private readonly counts = new Map<string, RefusalCount>();
  private timer?: NodeJS.Timeout;

  constructor(private readonly db: Database) {}

  add(reason: EventRefusal | RequestRefusal, service: string = UNKNOWN_LABEL): void {
    const hour = new Date(floorTo(Date.now(), HOUR_MS));
    this.merge({ hour, reason, service: this.counts.size < MOST_NAMED_SERVICES ? service : UNKNOWN_LABEL, count: 1 });
  }

  private merge(refusal: RefusalCount): void {
    const key = JSON.stringify([refusal.hour, refusal.reason, refusal.service]);
    this.counts.set(key, { ...refusal, count: refusal.count + (this.counts.get(key)?.count ?? 0) });
    this.timer ??= setTimeout(() => void this.flush(), FLUSH_DELAY_MS).unref();
  }

  private async flush(): Promise<void> {
    const refusals = [...this.counts].sort(([a], [b]) => a.localeCompare(b)).map(([, refusal]) => refusal);
    this.counts.clear();
    // During an outage they are kept, which is how the outage itself comes to be on record.
    const stored = await addRefusals(this.db, refusals).then(
      () => true,
      () => false,
    );
    this.timer = undefined;
    const pending = [...this.counts.values(), ...(stored ? [] : refusals)];
    this.counts.clear();
    for (const refusal of pending) this.merge(refusal);
  }
}
