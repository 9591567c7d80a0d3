import type { Numbered, ReorderQueue } from "./reorder-queue.ts";

const FIRST_CAPACITY = 256;

/** An item's slot is its number modulo the capacity, which doubles when two items want the same slot. */
export class RingQueue<Item extends Numbered> implements ReorderQueue<Item> {
  private slots = emptySlots<Item>(FIRST_CAPACITY);

  enqueue(item: Item): void {
    while (this.slots[this.slotOf(item.number)]) this.grow();
    this.slots[this.slotOf(item.number)] = item;
  }

  dequeue(number: number): Item | undefined {
    const slot = this.slotOf(number);
    const item = this.slots[slot];
    if (item?.number !== number) return undefined;
    this.slots[slot] = undefined;
    return item;
  }

  private slotOf(number: number): number {
    return number & (this.slots.length - 1);
  }

  private grow(): void {
    const old = this.slots;
    this.slots = emptySlots(2 * old.length);
    for (const item of old) if (item) this.slots[this.slotOf(item.number)] = item;
  }
}

function emptySlots<Item>(capacity: number): (Item | undefined)[] {
  return new Array<Item | undefined>(capacity).fill(undefined);
}
