import type { SqlType } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { isPackedType } from "./values.ts";

/*
 * A synopsis numbers its rows, groups or keys with slots, and keeps what it knows of them in parallel arrays:
 *
 *   slot     0   1   2   3 …
 *   uses     2   0   1   1      a slot without uses is freed by the next sweep
 *   next     3   -   2  -1      a link: another slot's number, or NONE
 *
 * A kernel's call first takes slots for its input, then works on slot numbers, then gathers its output, and last sweeps.
 * Arrays are replaced only in the first and the last step, and only a sweep frees or renumbers slots.
 */

export const NONE = -1;

const MIN_CAPACITY = 8;
/** The arrays shrink once they are this many times too long. */
const SHRINK_RATIO = 8;
/** Renumbering reads every link to these slots, which isn't worth it if the links are this many times more. */
const LINKS_RATIO = 32;

type Values = Float64Array | Int32Array | unknown[];

/** A value for each slot. */
export interface PerSlot<Array extends Values> {
  values: Array;
  /** What a free slot holds. */
  readonly blank: number | null;
}

export class Slots {
  capacity = MIN_CAPACITY;
  count = 0;
  private readonly arrays: PerSlot<Values>[] = [];
  private readonly linksHere: PerSlot<Int32Array>[] = [];
  readonly uses = this.numbers();
  protected readonly isTaken = this.integers();
  /** From `count` on: the free slots, the next to be taken first. */
  protected free = ascending(MIN_CAPACITY);
  /** Arrays that a freed slot needn't be cleared in: it is blank there already, or is overwritten when it is taken. */
  protected readonly unblanked = new Set<PerSlot<Values>>([this.uses, this.isTaken]);
  private slotBytes = 0;
  private formerCapacity = 0;

  /** Slots of which only slot 0 is ever used. */
  static single(): Slots {
    const slots = new Slots();
    slots.take();
    return slots;
  }

  get sizeBytes(): number {
    this.slotBytes ||= this.arrays.reduce((sum, { values }) => sum + (values instanceof Int32Array ? 4 : 8), 4);
    return this.capacity * this.slotBytes;
  }

  numbers(blank = 0): PerSlot<Float64Array> {
    return this.attach(new Float64Array(this.capacity), blank);
  }

  integers(blank = 0): PerSlot<Int32Array> {
    return this.attach(new Int32Array(this.capacity), blank);
  }

  objects<Value>(): PerSlot<(Value | null)[]> {
    return this.attach(new Array<Value | null>(this.capacity), null);
  }

  column(type: SqlType): PerSlot<Column> {
    return isPackedType(type) ? this.numbers() : this.objects();
  }

  /** For each of these slots, one of the target's or NONE. */
  links(target: Slots): PerSlot<Int32Array> {
    const links = this.integers(NONE);
    target.linksHere.push(links);
    return links;
  }

  /** The slots that have uses. */
  used(): Int32Array {
    const uses = this.uses.values;
    const slots = new Int32Array(this.count);
    let count = 0;
    for (let slot = 0; slot < uses.length; slot++) if (uses[slot] !== 0) slots[count++] = slot;
    return slots.subarray(0, count);
  }

  /** Frees those of the listed slots that have no uses. They may repeat, or be NONE. */
  sweep(...lists: ArrayLike<number>[]): void {
    const { free, count: before } = this;
    const uses = this.uses.values;
    const isTaken = this.isTaken.values;
    let count = before;
    for (const candidates of lists)
      for (let at = candidates.length - 1; at >= 0; at--) {
        const slot = candidates[at];
        if (slot === NONE || uses[slot] !== 0 || isTaken[slot] === 0) continue;
        isTaken[slot] = 0;
        free[--count] = slot;
      }
    this.count = count;
    if (count < before) this.release(free.subarray(count, before));
    if (count * SHRINK_RATIO < this.capacity && this.capacity > MIN_CAPACITY) this.shrink();
  }

  protected take(): number {
    const slot = this.free[this.count++];
    this.isTaken.values[slot] = 1;
    return slot;
  }

  /** For when all slots are taken. State that comes and goes with each call regains its size in one step. */
  protected grow(mostNeeded: number): void {
    let capacity = 2 * this.capacity;
    while (capacity < Math.min(this.formerCapacity, this.count + mostNeeded)) capacity *= 2;
    for (const array of this.arrays) array.values = extended(array.values, capacity, array.blank);
    this.resize(capacity);
  }

  protected release(slots: Int32Array): void {
    for (const array of this.arrays) {
      const { values, blank } = array;
      if (this.unblanked.has(array)) continue;
      if (values instanceof Float64Array) for (let at = 0; at < slots.length; at++) values[slots[at]] = blank as number;
      else if (values instanceof Int32Array)
        for (let at = 0; at < slots.length; at++) values[slots[at]] = blank as number;
      else for (let at = 0; at < slots.length; at++) values[slots[at]] = null;
    }
  }

  /** The taken slots are now the lowest, and the arrays have this length. */
  protected resize(capacity: number): void {
    this.capacity = capacity;
    this.free = ascending(capacity);
  }

  private attach<Array extends Values>(values: Array, blank: number | null): PerSlot<Array> {
    const array = { values, blank };
    if (blank !== 0) values.fill(blank as number);
    this.arrays.push(array);
    this.slotBytes = 0;
    return array;
  }

  private shrink(): void {
    if (this.count > 0 && this.linksHere.some(({ values }) => values.length > LINKS_RATIO * this.capacity)) return;
    let capacity = MIN_CAPACITY;
    while (capacity < 2 * this.count) capacity *= 2;
    const kept = this.count > 0 ? this.renumber() : [];
    for (const array of this.arrays) {
      const { values } = array;
      for (let slot = 0; slot < kept.length; slot++) values[slot] = values[kept[slot]];
      array.values = extended(values.slice(0, kept.length), capacity, array.blank);
    }
    this.formerCapacity = this.capacity;
    this.resize(capacity);
  }

  /** Points all links at the lowest slots, and gives the old number of each. */
  private renumber(): number[] {
    const kept: number[] = [];
    const isTaken = this.isTaken.values;
    const renumbered = new Int32Array(this.capacity);
    for (let slot = 0; slot < isTaken.length; slot++) renumbered[slot] = isTaken[slot] ? kept.push(slot) - 1 : NONE;
    for (const { values } of this.linksHere) {
      for (let at = 0; at < values.length; at++) if (values[at] !== NONE) values[at] = renumbered[values[at]];
    }
    return kept;
  }
}

export function ascending(length: number): Int32Array {
  const numbers = new Int32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = at;
  return numbers;
}

function extended(values: Values, length: number, blank: number | null): Values {
  if (Array.isArray(values)) return values.concat(new Array<unknown>(length - values.length).fill(null));
  const longer = values instanceof Int32Array ? new Int32Array(length) : new Float64Array(length);
  longer.set(values);
  return blank === 0 ? longer : longer.fill(blank as number, values.length);
}
