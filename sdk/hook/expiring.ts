/** An endpoint may learn what it once refused, so it is asked again after this long. */
const REMEMBER_MS = 60 * 60 * 1000;
const MAX_ENTRIES = 1_000;

/** A bounded set of endpoints that forgets each after an hour. */
export class Expiring {
  private readonly expiries = new Map<string, number>();

  get isEmpty(): boolean {
    return this.expiries.size === 0;
  }

  has(key: string): boolean {
    return (this.expiries.get(key) ?? 0) > performance.now();
  }

  add(key: string): void {
    if (this.expiries.size >= MAX_ENTRIES) this.expiries.clear();
    this.expiries.set(key, performance.now() + REMEMBER_MS);
  }
}
