/** A binary heap. `placed` hears where each item comes to lie, for those who need to remove one from the middle. */
export class Heap<Item> {
  readonly items: Item[] = [];

  constructor(
    private readonly comesFirst: (a: Item, b: Item) => boolean,
    private readonly placed?: (item: Item, place: number) => void,
  ) {}

  get first(): Item | undefined {
    return this.items.length === 0 ? undefined : this.items[0];
  }

  push(item: Item): void {
    this.settle(item, this.items.push(item) - 1);
  }

  removeFirst(): void {
    this.removeAt(0);
  }

  removeAt(place: number): void {
    const last = this.items.pop() as Item;
    if (place < this.items.length) this.settle(last, place);
  }

  /** Moves an item up or down from this place until the heap is in order. */
  private settle(item: Item, start: number): void {
    const { items, comesFirst } = this;
    let place = start;
    for (let parent; place > 0 && comesFirst(item, items[(parent = (place - 1) >> 1)]); place = parent) {
      this.put(items[parent], place);
    }
    for (let child; (child = 2 * place + 1) < items.length; place = child) {
      if (child + 1 < items.length && comesFirst(items[child + 1], items[child])) child++;
      if (!comesFirst(items[child], item)) break;
      this.put(items[child], place);
    }
    this.put(item, place);
  }

  private put(item: Item, place: number): void {
    this.items[place] = item;
    this.placed?.(item, place);
  }
}
