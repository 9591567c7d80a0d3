import type { Numbered, ReorderQueue } from "./reorder-queue.ts";

export class HashQueue<Item extends Numbered> implements ReorderQueue<Item> {
  private readonly items = new Map<number, Item>();

  enqueue(item: Item): void {
    this.items.set(item.number, item);
  }

  dequeue(number: number): Item | undefined {
    const item = this.items.get(number);
    if (item) this.items.delete(number);
    return item;
  }
}
