import type { ReorderQueueName } from "@millrace/shared";
import { HashQueue } from "./hash-queue.ts";
import { HeapQueue } from "./heap-queue.ts";
import { ListQueue } from "./list-queue.ts";
import { RingQueue } from "./ring-queue.ts";

export interface Numbered {
  /** Its place in the order of arrival. */
  readonly number: number;
}

/** Holds results until their turn. No two have the same number. */
export interface ReorderQueue<Item extends Numbered> {
  enqueue(item: Item): void;
  /** Removes the item with this number, if it is there. No item in the queue may have a smaller one. */
  dequeue(number: number): Item | undefined;
}

export function createReorderQueue<Item extends Numbered>(name: ReorderQueueName): ReorderQueue<Item> {
  switch (name) {
    case "ring":
      return new RingQueue();
    case "hash":
      return new HashQueue();
    case "heap":
      return new HeapQueue();
    case "list-head":
      return new ListQueue("head");
    case "list-tail":
      return new ListQueue("tail");
  }
}
