/** A small seeded source of random numbers (xorshift), so that every run measures the same data. */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to, but not including, 1. */
  share(): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return (this.state >>> 0) / 2 ** 32;
  }

  below(limit: number): number {
    return Math.floor(this.share() * limit);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.below(items.length)];
  }
}
