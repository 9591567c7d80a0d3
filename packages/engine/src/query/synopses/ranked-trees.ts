import type { Comparator } from "./row-order.ts";
import { NONE, type PerSlot, type Slots } from "./slots.ts";

/** What `RankedTrees.reweigh` asks. A node's position is the weight of all nodes before it. */
export interface Reweigher {
  /** Whether it may pass over a run of untouched nodes, of this weight in all, that has moved like this. */
  ignores(oldPosition: number, newPosition: number, weight: number): boolean;
  /** Hears of a node, in their order, and gives its new weight. */
  visit(node: number, oldPosition: number, oldWeight: number, newPosition: number): number;
}

/**
 * For each owner a treap (Seidel and Aragon): a search tree that random priorities keep O(log n) deep. Each node knows
 * the weight of its subtree. Nodes come and go with weight 0, and weights change only in `reweigh`, which therefore
 * knows each node's position both before and after.
 */
export class RankedTrees {
  private readonly roots: PerSlot<Int32Array>;
  private readonly lefts: PerSlot<Int32Array>;
  private readonly rights: PerSlot<Int32Array>;
  private readonly parents: PerSlot<Int32Array>;

  private readonly priorities: PerSlot<Int32Array>;
  private readonly totals: PerSlot<Float64Array>;
  /** Set on a touched node and all above it. */
  private readonly touched: PerSlot<Int32Array>;
  private random = 0x2545f491;

  constructor(owners: Slots, nodes: Slots) {
    this.roots = owners.links(nodes);
    this.lefts = nodes.links(nodes);
    this.rights = nodes.links(nodes);
    this.parents = nodes.links(nodes);
    this.priorities = nodes.integers();
    this.totals = nodes.numbers();
    this.touched = nodes.integers();
  }

  /** Not while a node of this owner is touched. */
  insert(owner: number, node: number, compare: Comparator): void {
    const priorities = this.priorities.values;
    const parents = this.parents.values;
    let links = this.roots.values;
    let holder = owner;
    let parent = NONE;
    while (links[holder] !== NONE) {
      holder = parent = links[holder];
      links = compare(node, parent) < 0 ? this.lefts.values : this.rights.values;
    }
    links[holder] = node;
    parents[node] = parent;
    priorities[node] = this.nextPriority();
    while (parents[node] !== NONE && priorities[parents[node]] < priorities[node]) this.rotateUp(owner, node);
  }

  /** Its weight must be 0. */
  remove(owner: number, node: number): void {
    const priorities = this.priorities.values;
    const lefts = this.lefts.values;
    const rights = this.rights.values;
    while (lefts[node] !== NONE && rights[node] !== NONE) {
      this.rotateUp(owner, priorities[lefts[node]] > priorities[rights[node]] ? lefts[node] : rights[node]);
    }
    this.replace(owner, node, lefts[node] === NONE ? rights[node] : lefts[node]);
    lefts[node] = rights[node] = this.parents.values[node] = NONE;
    this.totals.values[node] = 0;
  }

  /** Makes sure that the next `reweigh` visits it. */
  touch(node: number): void {
    const touched = this.touched.values;
    for (let above = node; above !== NONE && !touched[above]; above = this.parents.values[above]) touched[above] = 1;
  }

  /** Returns the weight of the owner's tree. */
  reweigh(owner: number, reweigher: Reweigher): number {
    const root = this.roots.values[owner];
    return root !== NONE && this.touched.values[root] ? this.descend(root, 0, 0, reweigher) : this.totalOf(root);
  }

  /** Returns the subtree's new weight. */
  private descend(node: number, oldStart: number, newStart: number, reweigher: Reweigher): number {
    if (node === NONE) return 0;
    const total = this.totals.values[node];
    if (!this.touched.values[node] && reweigher.ignores(oldStart, newStart, total)) return total;
    this.touched.values[node] = 0;
    const left = this.lefts.values[node];
    const right = this.rights.values[node];
    const oldLeft = this.totalOf(left);
    const oldWeight = total - oldLeft - this.totalOf(right);
    const newPosition = newStart + this.descend(left, oldStart, newStart, reweigher);
    const newEnd = newPosition + reweigher.visit(node, oldStart + oldLeft, oldWeight, newPosition);
    const newRight = this.descend(right, oldStart + oldLeft + oldWeight, newEnd, reweigher);
    return (this.totals.values[node] = newEnd - newStart + newRight);
  }

  private rotateUp(owner: number, node: number): void {
    const parents = this.parents.values;
    const totals = this.totals.values;
    const parent = parents[node];
    const isLeft = this.lefts.values[parent] === node;
    const outer = isLeft ? this.lefts.values : this.rights.values;
    const inner = isLeft ? this.rights.values : this.lefts.values;
    const moved = (outer[parent] = inner[node]);
    if (moved !== NONE) parents[moved] = parent;
    this.replace(owner, parent, node);
    inner[node] = parent;
    parents[parent] = node;
    const total = totals[parent];
    totals[parent] += this.totalOf(moved) - totals[node];
    totals[node] = total;
  }

  private replace(owner: number, node: number, heir: number): void {
    const parent = this.parents.values[node];
    if (heir !== NONE) this.parents.values[heir] = parent;
    if (parent === NONE) this.roots.values[owner] = heir;
    else if (this.lefts.values[parent] === node) this.lefts.values[parent] = heir;
    else this.rights.values[parent] = heir;
  }

  private totalOf(node: number): number {
    return node === NONE ? 0 : this.totals.values[node];
  }

  /** Xorshift. The shape of a tree never shows in results. */
  private nextPriority(): number {
    this.random ^= this.random << 13;
    this.random ^= this.random >>> 17;
    return (this.random ^= this.random << 5);
  }
}
