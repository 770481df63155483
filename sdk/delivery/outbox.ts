import { clearTimeout, setTimeout } from "node:timers";
import type { CallEvent, LossReason } from "../event";
import type { Log } from "../log";
import type { FlushResult, MonitorOptions } from "../types";
import { Backoff } from "./backoff";
import { beforeExit } from "./exit";
import type { Losses } from "./losses";
import { type Answer, post } from "./post";
import { Queue } from "./queue";
import type { Server } from "./server";

const GATHER_MS = 1_000;
const QUEUE_BYTES = 8 * 1024 * 1024;
const FLUSH_TIMEOUT_MS = 10_000;
const EXIT_TIMEOUT_MS = 3_000;
/** A timer set for longer, such as `Infinity`, fires at once. */
const MAX_TIMER_MS = 2 ** 31 - 1;
const OUTAGE_STATUSES = new Set([0, 408, 429, 502, 503, 504]);
/** Another 5xx may be the batch's own doing, so it must not hold up the queue for ever. */
const SERVER_ERROR_TRIES = 4;
/** A kept-alive socket is sometimes reset, which is not worth a warning. */
const FAILURES_BEFORE_WARNING = 3;

interface Flush {
  /** Done when this many events have left the queue. */
  until: number;
  timer: NodeJS.Timeout;
  finish: () => void;
}

/** Delivers events one batch at a time. Nothing here keeps a process alive except a flush that is being waited for. */
export class Outbox {
  private readonly queue: Queue;
  private readonly backoff = new Backoff();
  private readonly flushes = new Set<Flush>();
  private next: { at: number; timer: NodeJS.Timeout } | undefined;
  private posting = false;
  private flushedAtExit = false;
  private serverErrors = 0;
  private sent = 0;

  constructor(
    private readonly server: Server,
    private readonly losses: Losses,
    private readonly log: Log,
    private readonly options: MonitorOptions,
  ) {
    this.queue = new Queue(Number(options.maxQueueBytes) || QUEUE_BYTES);
  }

  add(event: CallEvent): void {
    this.flushedAtExit = false;
    const loss = this.queue.push(event);
    if (loss) this.lose(loss, 1, loss === "queue_full" ? "the queue is full" : "an event is too large to send");
    this.schedule();
  }

  /** Waits until what is queued now has been answered, or until the server has taken nothing for `timeoutMs`. */
  async flush(timeoutMs = this.options.flushTimeoutMs ?? FLUSH_TIMEOUT_MS): Promise<FlushResult> {
    const until = this.queue.removed + this.queue.length;
    if (this.hasWork) {
      await new Promise<void>((resolve) => {
        const finish = (): void => {
          clearTimeout(flush.timer);
          this.flushes.delete(flush);
          resolve();
        };
        const flush = { until, finish, timer: setTimeout(finish, Math.min(timeoutMs, MAX_TIMER_MS)) };
        this.flushes.add(flush);
        this.schedule();
      });
    }
    const queued = until - this.queue.removed;
    return { sent: this.sent, dropped: this.losses.total, ...(queued > 0 && { queued }) };
  }

  schedule(): void {
    if (this.hasWork && !this.flushedAtExit) beforeExit.add(this.flushAtExit);
    else beforeExit.delete(this.flushAtExit);
    if (this.posting || !this.hasWork) return;
    const now = performance.now();
    const hurried = this.flushes.size > 0;
    const gathered = hurried || this.queue.hasFullBatch ? now : now + GATHER_MS;
    const at = this.backoff.failures > 0 ? this.backoff.nextTry(hurried) : gathered;
    if (this.next && this.next.at <= at) return;
    clearTimeout(this.next?.timer);
    this.next = { at, timer: setTimeout(() => this.postBatch(), Math.max(0, Math.ceil(at - now))).unref() };
  }

  private get hasWork(): boolean {
    return this.queue.length > 0 || this.losses.hasNews;
  }

  private readonly flushAtExit = async (): Promise<void> => {
    // One try is all, or a server that is down would keep the process from ever ending.
    this.flushedAtExit = true;
    const { queued } = await this.flush(EXIT_TIMEOUT_MS);
    if (queued) this.log.print(`${this.server.eventsUrl.origin} took nothing before exit; events lost: ${queued}`);
  };

  private async postBatch(): Promise<void> {
    this.next = undefined;
    if (!this.hasWork) return;
    this.posting = true;
    const events = this.queue.nextBatch();
    const { version } = this.losses;
    const sender = this.losses.report();
    const batch = `{"events":[${events.join(",")}]${sender ? `,"sender":${JSON.stringify(sender)}` : ""}}`;
    if (this.options.debug) this.log.print(batch);
    const answer = await post(this.server, batch);
    this.posting = false;
    if (this.shouldRetry(answer)) this.backOff(answer);
    else if (answer.status !== 413 || !this.queue.shrink(events.length)) this.settle(answer, events.length, version);
    this.schedule();
  }

  private shouldRetry({ status }: Answer): boolean {
    return OUTAGE_STATUSES.has(status) || (status >= 500 && ++this.serverErrors < SERVER_ERROR_TRIES);
  }

  private backOff({ retryAfterMs, summary }: Answer): void {
    this.backoff.fail(retryAfterMs);
    if (this.backoff.failures < FAILURES_BEFORE_WARNING) return;
    this.log.warnOnce("outage", `${this.server.eventsUrl.origin} is not taking events (${summary}); retrying`);
  }

  private settle({ status, summary, rejected }: Answer, count: number, lossesVersion: number): void {
    this.backoff.reset();
    this.serverErrors = 0;
    this.queue.remove(count);
    const { origin } = this.server.eventsUrl;
    const isStored = status >= 200 && status < 300 && rejected !== undefined;
    if (isStored) {
      this.sent += count - rejected.length;
      if (rejected[0]) this.lose("refused", rejected.length, `${origin} refused an event (${rejected[0].error})`);
    } else if (status === 401 || status === 403) {
      this.lose("unauthorized", count, `${origin} refused the key (${summary}): it needs the ingest scope`);
    } else if (status === 413) this.lose("too_large", count, `${origin} found an event too large`);
    else if (status >= 500) this.lose("undelivered", count, `${origin} keeps failing (${summary})`);
    else this.lose("refused", count, `${origin} did not answer as a Bindwatch server does (${summary}): check the url`);
    // After a refusal, the totals wait for the next batch of events.
    this.losses.markReported(isStored ? lossesVersion : this.losses.version);

    for (const flush of this.flushes) {
      const owesReport = this.queue.length === 0 && this.losses.hasNews && count > 0;
      if (this.queue.removed >= flush.until && !owesReport) flush.finish();
      else flush.timer.refresh();
    }
  }

  private lose(reason: LossReason, count: number, why: string): void {
    this.losses.add(reason, count);
    this.log.warnOnce(reason, `${why}. Such events are dropped; calls are not affected`);
  }
}
