/** The names of deferred tools that a history has referred to. */
export interface ReferredTools {
  has(name: string): boolean;
}

/** A set that never changes. It shares one map with those that it grew from, so a history takes linear room. */
export class Referred implements ReferredTools {
  constructor(
    private readonly ranks = new Map<string, number>(),
    private readonly size = 0,
  ) {}

  has(name: string): boolean {
    return (this.ranks.get(name) ?? this.size) < this.size;
  }

  with(name: string): Referred {
    if (this.has(name)) return this;
    const isFork = this.ranks.size > this.size && this.ranks.get(name) !== this.size;
    const ranks = isFork ? this.ownRanks() : this.ranks;
    return new Referred(ranks.set(name, this.size), this.size + 1);
  }

  private ownRanks(): Map<string, number> {
    const own = new Map<string, number>();
    for (const [name, rank] of this.ranks) {
      if (rank >= this.size) break;
      own.set(name, rank);
    }
    return own;
  }
}
