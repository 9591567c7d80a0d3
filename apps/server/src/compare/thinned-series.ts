/** Holds a series of any length in a bounded number of items, each of which stands for equally many neighbours. */
export class ThinnedSeries<Item> {
  items: Item[] = [];
  private span = 1;
  private inLast = 0;

  /** @param limit must be even. */
  constructor(
    private readonly limit: number,
    private readonly merge: (earlier: Item, later: Item) => Item,
  ) {}

  add(item: Item): void {
    const { items } = this;
    if (this.inLast > 0) items[items.length - 1] = this.merge(items[items.length - 1], item);
    else {
      if (items.length === this.limit) this.halve();
      this.items.push(item);
    }
    this.inLast = (this.inLast + 1) % this.span;
  }

  private halve(): void {
    const { items } = this;
    this.items = Array.from({ length: items.length / 2 }, (_, at) => this.merge(items[2 * at], items[2 * at + 1]));
    this.span *= 2;
  }
}
