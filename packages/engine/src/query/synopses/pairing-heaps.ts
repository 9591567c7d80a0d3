import type { Comparator } from "./row-order.ts";
import { NONE, type PerSlot, type Slots } from "./slots.ts";

/**
 * For each owner a pairing heap of members (Fredman, Sedgewick, Sleator and Tarjan): a tree whose every node precedes
 * its children. Inserting takes one comparison, and removing any member O(log n) of them, amortized.
 */
export class PairingHeaps {
  private readonly roots: PerSlot<Int32Array>;
  private readonly firstChild: PerSlot<Int32Array>;
  private readonly sibling: PerSlot<Int32Array>;
  /** The node whose first child or sibling this one is. */
  private readonly before: PerSlot<Int32Array>;

  constructor(owners: Slots, members: Slots) {
    this.roots = owners.links(members);
    this.firstChild = members.links(members);
    this.sibling = members.links(members);
    this.before = members.links(members);
  }

  first(owner: number): number {
    return this.roots.values[owner];
  }

  insert(owner: number, member: number, compare: Comparator): void {
    this.roots.values[owner] = this.meld(this.roots.values[owner], member, compare);
  }

  remove(owner: number, member: number, compare: Comparator): void {
    const firstChild = this.firstChild.values;
    const sibling = this.sibling.values;
    const before = this.before.values;
    const heir = this.meldSiblings(firstChild[member], compare);
    const previous = before[member];
    if (previous === NONE) this.roots.values[owner] = heir;
    else {
      const next = sibling[member];
      if (firstChild[previous] === member) firstChild[previous] = next;
      else sibling[previous] = next;
      if (next !== NONE) before[next] = previous;
      if (heir !== NONE) this.insert(owner, heir, compare);
    }
    firstChild[member] = sibling[member] = before[member] = NONE;
  }

  /** Makes one tree of two. Only `a` may be NONE. */
  private meld(a: number, b: number, compare: Comparator): number {
    if (a === NONE) return b;
    const parent = compare(a, b) <= 0 ? a : b;
    const child = a + b - parent;
    const next = (this.sibling.values[child] = this.firstChild.values[parent]);
    if (next !== NONE) this.before.values[next] = child;
    this.before.values[child] = parent;
    this.firstChild.values[parent] = child;
    return parent;
  }

  /** Melds them in pairs from the left, and then the pairs from the right. */
  private meldSiblings(first: number, compare: Comparator): number {
    const sibling = this.sibling.values;
    let pairs = NONE;
    for (let a = first; a !== NONE;) {
      const b = sibling[a];
      const next = b === NONE ? NONE : sibling[b];
      const pair = this.meld(b, a, compare);
      sibling[pair] = pairs;
      pairs = pair;
      a = next;
    }
    let root = NONE;
    while (pairs !== NONE) {
      const pair = pairs;
      pairs = sibling[pair];
      root = this.meld(root, pair, compare);
    }
    if (root !== NONE) sibling[root] = this.before.values[root] = NONE;
    return root;
  }
}
