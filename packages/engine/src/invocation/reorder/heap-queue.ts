import { Heap } from "../../columns/heap.ts";
import type { Numbered, ReorderQueue } from "./reorder-queue.ts";

export class HeapQueue<Item extends Numbered> implements ReorderQueue<Item> {
  private readonly heap = new Heap<Item>((a, b) => a.number < b.number);

  enqueue(item: Item): void {
    this.heap.push(item);
  }

  dequeue(number: number): Item | undefined {
    const { first } = this.heap;
    if (first?.number !== number) return undefined;
    this.heap.removeFirst();
    return first;
  }
}
