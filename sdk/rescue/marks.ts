/** Flags by digest. The digests used longest ago are forgotten, half at a time. */
export class Marks {
  private young = new Map<number, number>();
  private old = new Map<number, number>();

  constructor(private readonly limit: number) {}

  get isEmpty(): boolean {
    return this.young.size + this.old.size === 0;
  }

  has(digest: number, flag: number): boolean {
    const flags = this.young.get(digest) ?? this.old.get(digest) ?? 0;
    if (flags) this.add(digest, flags);
    return (flags & flag) !== 0;
  }

  add(digest: number, flag: number): void {
    this.young.set(digest, flag | (this.young.get(digest) ?? this.old.get(digest) ?? 0));
    if (this.young.size >= this.limit / 2) [this.old, this.young] = [this.young, new Map()];
  }
}

/** 53 bits, which never leave the process. Not SHA-256, which edge runtimes can give only later. */
export function digestOf(text: string): number {
  let [high, low] = [0x6a09e667, text.length];
  for (let at = 0; at < text.length; at++) {
    const char = text.charCodeAt(at);
    high = Math.imul(high ^ char, 0x9e3779b1);
    high ^= high >>> 15;
    low = Math.imul(low ^ char, 0x85ebca6b);
    low ^= low >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
