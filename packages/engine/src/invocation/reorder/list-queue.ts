import type { Numbered, ReorderQueue } from "./reorder-queue.ts";

interface Link<Item> {
  readonly item: Item;
  previous: Link<Item> | null;
  next: Link<Item> | null;
}

/** A sorted, doubly linked list. A new item's place is searched from one of its ends. */
export class ListQueue<Item extends Numbered> implements ReorderQueue<Item> {
  private head: Link<Item> | null = null;
  private tail: Link<Item> | null = null;

  constructor(private readonly searchFrom: "head" | "tail") {}

  enqueue(item: Item): void {
    const previous = this.lastBefore(item.number);
    const link = { item, previous, next: previous ? previous.next : this.head };
    if (previous) previous.next = link;
    else this.head = link;
    if (link.next) link.next.previous = link;
    else this.tail = link;
  }

  dequeue(number: number): Item | undefined {
    const { head } = this;
    if (head?.item.number !== number) return undefined;
    this.head = head.next;
    if (this.head) this.head.previous = null;
    else this.tail = null;
    return head.item;
  }

  private lastBefore(number: number): Link<Item> | null {
    if (this.searchFrom === "tail") {
      let link = this.tail;
      while (link && link.item.number > number) link = link.previous;
      return link;
    }
    let link = this.head;
    while (link && link.item.number < number) link = link.next;
    return link ? link.previous : this.tail;
  }
}
