export const TAIL_ITEMS = 100;
const MAX_CHARACTERS = 2 ** 18;

interface Piece<Item> {
  readonly length: number;
  readonly itemAt: (index: number) => Item;
}

/** The last items of a feed. They are made only when they are read, so a fast feed pays for each piece and not each item. */
export class Tail<Item> {
  private pieces: Piece<Item>[] = [];
  private held = 0;

  constructor(items: readonly Item[] = []) {
    this.hold(items);
  }

  add(length: number, itemAt: (index: number) => Item): void {
    if (length === 0) return;
    this.pieces.push({ length, itemAt });
    this.held += length;
    while (this.held - this.pieces[0].length >= TAIL_ITEMS) this.held -= (this.pieces.shift() as Piece<Item>).length;
  }

  /** Oldest first. Large items make it shorter, but the last is always there. */
  read(): Item[] {
    const items: Item[] = [];
    let characters = 0;
    for (const { length, itemAt } of this.pieces.toReversed()) {
      for (let at = length - 1; at >= 0 && items.length < TAIL_ITEMS && characters < MAX_CHARACTERS; at--) {
        items.push(itemAt(at));
        characters += JSON.stringify(items.at(-1)).length;
      }
    }
    // This lets go of the batches behind the pieces.
    this.hold(items.reverse());
    return items;
  }

  private hold(items: readonly Item[]): void {
    [this.pieces, this.held] = [[], 0];
    this.add(items.length, (index) => items[index]);
  }
}
