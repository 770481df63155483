import type { CallEvent, LossReason } from "../event";
import { errorName, type Log } from "../log";
import type { FlushResult, MonitorOptions } from "../types";
import { inBackground, within } from "../wait";
import { Backoff } from "./backoff";
import { BlockingPoster } from "./blocking-post";
import type { Losses } from "./losses";
import { type Answer, POST_TIMEOUT_MS, post } from "./post";
import { Queue } from "./queue";
import type { Server } from "./server";

const GATHER_MS = 1_000;
const QUEUE_BYTES = 16 * 1024 * 1024;
const FLUSH_TIMEOUT_MS = 10_000;
const FLUSH_POLL_MS = 100;
/** A post ends within its timeout, unless it was dropped with its request. */
const POST_LOST_MS = POST_TIMEOUT_MS + 1_000;
const OUTAGE_STATUSES = new Set([0, 408, 429, 502, 503, 504]);
/** Another 5xx may be the batch's own doing, so it must not hold up the queue for ever. */
const SERVER_ERROR_TRIES = 4;
/** A kept-alive socket is sometimes reset, which is not worth a warning. */
const FAILURES_BEFORE_WARNING = 3;

interface Batch {
  since: number;
  events: string[];
  text: string;
  lossesVersion: number;
}

/**
 * Delivers events one batch at a time. Nothing here keeps a process alive except a flush that is being waited for.
 * On Workers a timer or a post belongs to one request and vanishes with it, so each flush drives delivery itself,
 * and nothing waits for good on what another began.
 */
export class Outbox {
  private readonly queue: Queue;
  private readonly backoff = new Backoff();
  /** Wakes the flushes that are waiting. */
  private readonly waiting = new Set<(value?: unknown) => void>();
  /** When the gathered events are to leave. */
  private gatheredAt: number | undefined;
  private timerAt = 0;
  private posting: Batch | undefined;
  private settledAt = 0;
  private serverErrors = 0;
  private sent = 0;
  /** Told whenever there may have come, or ceased, to be something to deliver. */
  onChange: (() => void) | undefined;

  constructor(
    private readonly server: Server,
    private readonly losses: Losses,
    private readonly log: Log,
    private readonly options: MonitorOptions,
  ) {
    this.queue = new Queue(Number(options.maxQueueBytes) || QUEUE_BYTES);
  }

  add(event: CallEvent): void {
    const loss = this.queue.push(event);
    if (loss) this.lose(loss, 1, loss === "queue_full" ? "the queue is full" : "an event is too large to send");
    this.countShedOutlines();
    this.schedule();
  }

  /** Waits until what is queued now has been answered, or until the server has taken nothing for `timeoutMs`. */
  async flush(timeoutMs = this.options.flushTimeoutMs ?? FLUSH_TIMEOUT_MS): Promise<FlushResult> {
    const until = this.queue.pushed;
    if (await this.hurryUntil(() => this.queue.removed >= until, timeoutMs)) {
      // The losses go with the next batch of events, or else alone.
      const { version } = this.losses;
      await this.hurryUntil(() => this.queue.length > 0 || this.losses.reportedVersion >= version, timeoutMs);
    }
    const queued = Math.min(until - this.queue.removed, this.queue.length);
    return { sent: this.sent, dropped: this.losses.total, ...(queued > 0 && { queued }) };
  }

  schedule(): void {
    this.onChange?.();
    const at = this.dueAt(false);
    const now = performance.now();
    if (at === undefined || (this.timerAt > now && this.timerAt <= Math.max(at, now + FLUSH_POLL_MS))) return;
    this.timerAt = Math.max(at, now + 1);
    inBackground(Math.ceil(this.timerAt - now), () => {
      // A timer can fire a little early.
      if (this.timerAt <= performance.now() + FLUSH_POLL_MS) this.timerAt = 0;
      this.postIfDue(false);
      this.schedule();
    });
  }

  private dueAt(hurried: boolean): number | undefined {
    const now = performance.now();
    if (!this.hasWork || (this.posting && now < this.posting.since + POST_LOST_MS)) return undefined;
    if (this.backoff.failures > 0) return this.backoff.nextTry(hurried, this.queue.fullness);
    this.gatheredAt ??= now + GATHER_MS;
    return hurried || this.queue.hasFullBatch ? now : this.gatheredAt;
  }

  private postIfDue(hurried: boolean): void {
    const at = this.dueAt(hurried);
    if (at !== undefined && at <= performance.now()) void this.postBatch();
  }

  /** False when the server has taken nothing for `timeoutMs`. */
  private async hurryUntil(isDone: () => boolean, timeoutMs: number): Promise<boolean> {
    const began = performance.now();
    while (!isDone()) {
      this.postIfDue(true);
      const leftMs = Math.max(began, this.settledAt) + timeoutMs - performance.now();
      if (!(leftMs > 0)) return false;
      await within(Math.min(leftMs, FLUSH_POLL_MS), new Promise((resolve) => this.waiting.add(resolve)));
    }
    return true;
  }

  get hasWork(): boolean {
    return this.queue.length > 0 || this.losses.hasNews;
  }

  /** Blocks until all is delivered, or until the server has taken nothing for `patienceMs`. */
  deliverAtExit(patienceMs: number): void {
    if (!this.hasWork) return;
    let why = "";
    try {
      const poster = new BlockingPoster(this.server);
      const began = performance.now();
      const leftMs = (): number => Math.max(began, this.settledAt) + patienceMs - performance.now();
      while (this.hasWork && leftMs() > 0) {
        // A post that is under way will never be answered now. The server counts its events once.
        const batch = this.beginPost();
        const answer = poster.post(batch.text, leftMs());
        this.endPost(batch, answer);
        why = answer.summary;
        if (this.backoff.failures > 0) poster.sleep(Math.min(leftMs(), this.backoff.nextTry(true) - performance.now()));
      }
    } catch (error) {
      why = errorName(error);
    }
    if (this.queue.length === 0) return;
    this.log.print(
      `${this.server.eventsUrl.origin} took nothing before exit (${why}); events lost: ${this.queue.length}`,
    );
  }

  private async postBatch(): Promise<void> {
    const batch = this.beginPost();
    const answer = await post(this.server, batch.text);
    if (this.posting === batch) this.endPost(batch, answer);
  }

  private beginPost(): Batch {
    this.gatheredAt = undefined;
    const events = this.queue.nextBatch();
    const sender = this.losses.report();
    const text = `{"events":[${events.join(",")}]${sender ? `,"sender":${JSON.stringify(sender)}` : ""}}`;
    if (this.options.debug) this.log.print(text);
    this.posting = { since: performance.now(), events, text, lossesVersion: this.losses.version };
    return this.posting;
  }

  private endPost({ events, lossesVersion }: Batch, answer: Answer): void {
    this.posting = undefined;
    if (this.shouldRetry(answer)) this.backOff(answer);
    else if (answer.status === 413 && this.queue.shrink(events)) this.countShedOutlines();
    else this.settle(answer, events.length, lossesVersion);
    for (const wake of this.waiting) wake();
    this.waiting.clear();
    this.schedule();
  }

  private countShedOutlines(): void {
    const count = this.queue.takeShedCount();
    if (count === 0) return;
    this.losses.add("outline_shed", count);
    this.log.warnOnce("outline_shed", "an outline found no room. Such calls are counted but not diagnosed");
  }

  private shouldRetry({ status }: Answer): boolean {
    return OUTAGE_STATUSES.has(status) || (status >= 500 && ++this.serverErrors < SERVER_ERROR_TRIES);
  }

  private backOff({ retryAfterMs, summary }: Answer): void {
    this.backoff.fail(retryAfterMs);
    if (this.backoff.failures < FAILURES_BEFORE_WARNING) return;
    this.log.warnOnce("outage", `${this.server.eventsUrl.origin} is not taking events (${summary}); retrying`);
  }

  private settle({ status, summary, rejected, resend }: Answer, posted: number, lossesVersion: number): void {
    this.backoff.reset();
    this.serverErrors = 0;
    this.settledAt = performance.now();
    const { origin } = this.server.eventsUrl;
    const isStored = status >= 200 && status < 300 && rejected !== undefined;
    const count = posted - this.queue.answered(posted, isStored ? resend : []);
    if (isStored) {
      this.sent += count - rejected.length;
      if (rejected[0]) this.lose("refused", rejected.length, `${origin} refused an event (${rejected[0].error})`);
    } else if (status === 401) {
      this.lose("unauthorized", count, `${origin} does not know the key: it is mistyped, or was revoked`);
    } else if (status === 403) {
      this.lose("unauthorized", count, `${origin} refused the key (${summary}): it needs the ingest scope`);
    } else if (status === 413) this.lose("too_large", count, `${origin} found an event too large`);
    else if (status >= 500) this.lose("undelivered", count, `${origin} keeps failing (${summary})`);
    else this.lose("refused", count, `${origin} did not answer as a Bindwatch server does (${summary}): check the url`);
    // After a refusal, the totals wait for the next batch of events.
    this.losses.markReported(isStored ? lossesVersion : this.losses.version);
  }

  private lose(reason: LossReason, count: number, why: string): void {
    this.losses.add(reason, count);
    this.log.warnOnce(reason, `${why}. Such events are dropped; calls are not affected`);
  }
}
