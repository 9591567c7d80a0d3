import { compareKeys, type KeyParts } from "./keys.ts";
import { PRESENT } from "./row-layout.ts";
import type { Table, TableObserver } from "./table.ts";

/** A row that is waiting for its time. */
export interface Alarm {
  row: number;
  readonly due: number;
  readonly key: KeyParts;
  /** Its place in the heap; TAKEN while it is part of a batch; CANCELLED once it no longer applies. */
  place: number;
  /** Whether its row was written after it was taken. */
  stale: boolean;
}

const TAKEN = -1;
const CANCELLED = -2;

/** The rows of a table that will expire, in a binary heap by time and key. */
export class ExpiryIndex implements TableObserver {
  /** The earliest time among the alarms set since this was last reset. A batch must not run past it. */
  earliestNew = Infinity;
  private readonly heap: Alarm[] = [];
  private byRow = new Map<number, Alarm>();
  private readonly timeOffset: number;

  constructor(readonly table: Table) {
    const { fields, expires } = table.plan;
    this.timeOffset = table.layout.columnOffsets[fields.findIndex((field) => field === expires)];
    for (let row = 0; row < table.end; row++) this.arm(row, -Infinity);
    table.observers.push(this);
  }

  get nextDue(): number {
    return this.heap[0]?.due ?? Infinity;
  }

  take(): Alarm {
    const alarm = this.heap[0];
    this.removeFromHeap(alarm);
    alarm.place = TAKEN;
    alarm.stale = false;
    return alarm;
  }

  applies(alarm: Alarm): boolean {
    return alarm.place !== CANCELLED;
  }

  /** Puts back an alarm that its batch didn't get to. */
  putBack(alarm: Alarm): void {
    if (alarm.place === TAKEN) this.insert(alarm);
  }

  cancel(alarm: Alarm): void {
    if (alarm.place >= 0) this.removeFromHeap(alarm);
    alarm.place = CANCELLED;
    this.byRow.delete(alarm.row);
  }

  changed(row: number, before: Float64Array, beforeAt: number, time: number): void {
    const alarm = this.byRow.get(row);
    if (Object.is(this.timeIn(before, beforeAt), this.timeIn(this.table.cells, this.table.versionAt(row)))) {
      if (alarm) alarm.stale = true;
      return;
    }
    if (alarm) this.cancel(alarm);
    this.arm(row, time + 1);
  }

  moved(newRows: Int32Array): void {
    this.byRow = new Map(this.heap.map((alarm) => [(alarm.row = newRows[alarm.row]), alarm]));
  }

  /** NaN if this version never expires. */
  private timeIn(cells: Float64Array, versionAt: number): number {
    return cells[versionAt] === PRESENT ? cells[versionAt + this.timeOffset] : NaN;
  }

  private arm(row: number, notBefore: number): void {
    const time = this.timeIn(this.table.cells, this.table.versionAt(row));
    if (Number.isNaN(time)) return;
    const alarm = { row, due: Math.max(time, notBefore), key: this.table.keyOf(row), place: 0, stale: false };
    this.byRow.set(row, alarm);
    this.insert(alarm);
    this.earliestNew = Math.min(this.earliestNew, alarm.due);
  }

  private insert(alarm: Alarm): void {
    this.settle(alarm, this.heap.push(alarm) - 1);
  }

  private removeFromHeap(alarm: Alarm): void {
    const last = this.heap.pop();
    if (last && last !== alarm) this.settle(last, alarm.place);
  }

  /** Moves an alarm up or down from this place until the heap is in order. */
  private settle(alarm: Alarm, start: number): void {
    const { heap } = this;
    let place = start;
    const swapWith = (other: number): void => {
      heap[place] = heap[other];
      heap[place].place = place;
      place = other;
    };
    while (place > 0 && comesFirst(alarm, heap[(place - 1) >> 1])) swapWith((place - 1) >> 1);
    for (let child; (child = 2 * place + 1) < heap.length; swapWith(child)) {
      if (child + 1 < heap.length && comesFirst(heap[child + 1], heap[child])) child++;
      if (!comesFirst(heap[child], alarm)) break;
    }
    heap[place] = alarm;
    alarm.place = place;
  }
}

function comesFirst(a: Alarm, b: Alarm): boolean {
  return a.due === b.due ? compareKeys(a.key, b.key) < 0 : a.due < b.due;
}
