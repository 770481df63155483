const FIRST_MS = 200;
const MAX_MS = 30_000;
/** While somebody waits for a flush, the server is tried at least this often. */
const HURRIED_MS = 500;

/** When the server may next be tried. Times are those of `performance.now()`. */
export class Backoff {
  failures = 0;
  private failedAt = 0;
  private delayMs = 0;
  private retryAfterMs = 0;

  fail(retryAfterMs = 0): void {
    this.failedAt = performance.now();
    // The jitter keeps a fleet from coming back all at once.
    this.delayMs = Math.min(MAX_MS, FIRST_MS * 2 ** this.failures) * (0.5 + Math.random() / 2);
    this.retryAfterMs = retryAfterMs;
    this.failures += 1;
  }

  reset(): void {
    this.failures = 0;
  }

  nextTry(hurried: boolean): number {
    return this.failedAt + Math.max(this.retryAfterMs, hurried ? Math.min(this.delayMs, HURRIED_MS) : this.delayMs);
  }
}
