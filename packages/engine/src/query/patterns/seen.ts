/** A hash set that is emptied for every row, and so must cost nothing to empty. A place counts only if it is of this round. */
export class Seen<Item> {
  private round = 1;
  private count = 0;
  private rounds = new Float64Array(16);
  private hashes = new Int32Array(16);
  private items = new Array<Item>(16);

  constructor(private readonly areEqual: (a: Item, b: Item) => boolean) {}

  clear(): void {
    this.round++;
    this.count = 0;
  }

  /** Gives the equal item that is there already, or else adds this one and gives null. */
  add(item: Item, hash: number): Item | null {
    const { rounds, hashes, items, round } = this;
    const mask = rounds.length - 1;
    let place = Math.imul(hash, 0x9e3779b1) >>> Math.clz32(mask);
    for (; rounds[place] === round; place = (place + 1) & mask) {
      if (hashes[place] === hash && this.areEqual(items[place], item)) return items[place];
    }
    rounds[place] = round;
    hashes[place] = hash;
    items[place] = item;
    if (++this.count * 2 > mask) this.grow();
    return null;
  }

  private grow(): void {
    const { rounds, hashes, items } = this;
    this.rounds = new Float64Array(rounds.length * 4);
    this.hashes = new Int32Array(rounds.length * 4);
    this.items = new Array<Item>(rounds.length * 4);
    this.count = 0;
    for (let at = 0; at < rounds.length; at++) if (rounds[at] === this.round) this.add(items[at], hashes[at]);
  }
}
