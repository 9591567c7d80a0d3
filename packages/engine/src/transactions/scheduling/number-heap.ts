import { NONE } from "../graph/graph.ts";

/** A binary min-heap of transaction numbers. */
export class NumberHeap {
  private readonly items: number[] = [];

  push(item: number): void {
    const { items } = this;
    let at = items.length;
    for (; at > 0 && items[(at - 1) >> 1] > item; at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1];
    items[at] = item;
  }

  /** Removes every copy of the smallest item and returns it, or NONE. */
  popAll(): number {
    if (this.items.length === 0) return NONE;
    const smallest = this.items[0];
    while (this.items.length > 0 && this.items[0] === smallest) this.removeFirst();
    return smallest;
  }

  clear(): void {
    if (this.items.length > 0) this.items.length = 0;
  }

  private removeFirst(): void {
    const { items } = this;
    const last = items[items.length - 1];
    let at = 0;
    for (let child; (child = 2 * at + 1) < items.length - 1; at = child) {
      if (child + 1 < items.length - 1 && items[child + 1] < items[child]) child++;
      if (items[child] >= last) break;
      items[at] = items[child];
    }
    items[at] = last;
    items.pop();
  }
}
