import { NONE, type PerSlot, type Slots } from "./slots.ts";

/** For each owner a doubly linked list of members, in the order in which they were appended. */
export class Chains {
  private readonly firsts: PerSlot<Int32Array>;
  private readonly nexts: PerSlot<Int32Array>;
  /** The first member's is the last member. */
  private readonly previous: PerSlot<Int32Array>;

  constructor(owners: Slots, members: Slots) {
    this.firsts = owners.links(members);
    this.nexts = members.links(members);
    this.previous = members.links(members);
  }

  first(owner: number): number {
    return this.firsts.values[owner];
  }

  last(owner: number): number {
    const first = this.firsts.values[owner];
    return first === NONE ? NONE : this.previous.values[first];
  }

  next(member: number): number {
    return this.nexts.values[member];
  }

  /** The members of these owners, list after list. There are at most `limit`. */
  membersOf(owners: ArrayLike<number>, limit: number): Int32Array {
    const nexts = this.nexts.values;
    const members = new Int32Array(limit);
    let count = 0;
    for (let at = 0; at < owners.length; at++)
      for (let member = this.first(owners[at]); member !== NONE; member = nexts[member]) members[count++] = member;
    return members.subarray(0, count);
  }

  has(member: number): boolean {
    return this.previous.values[member] !== NONE;
  }

  append(owner: number, member: number): void {
    const previous = this.previous.values;
    const first = this.firsts.values[owner];
    if (first === NONE) {
      this.firsts.values[owner] = previous[member] = member;
      return;
    }
    this.nexts.values[previous[first]] = member;
    previous[member] = previous[first];
    previous[first] = member;
  }

  remove(owner: number, member: number): void {
    const previous = this.previous.values;
    const nexts = this.nexts.values;
    const first = this.firsts.values[owner];
    const next = nexts[member];
    if (member === first) this.firsts.values[owner] = next;
    else nexts[previous[member]] = next;
    previous[next === NONE ? first : next] = previous[member];
    nexts[member] = previous[member] = NONE;
  }
}
