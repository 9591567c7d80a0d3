import { Heap } from "../columns/heap.ts";
import { compareKeys, type KeyParts } from "./keys.ts";
import { PRESENT } from "./row-layout.ts";
import type { Table, TableObserver } from "./table.ts";

/** A row that is waiting for its time. */
export interface Alarm {
  readonly row: number;
  readonly due: number;
  /** Read from the row when it is first needed. */
  key: KeyParts | null;
  /** Its place in the heap; TAKEN while it is part of a batch; CANCELLED once it no longer applies. */
  place: number;
  /** Whether its row was written after it was taken. */
  stale: boolean;
}

const TAKEN = -1;
const CANCELLED = -2;
/** An alarm with its key, and its places in the heap and by row. They lie on the JavaScript heap. */
const ALARM_BYTES = 180;

/** The rows of a table that will expire, in a binary heap by time and key. */
export class ExpiryIndex implements TableObserver {
  /** The earliest time among the alarms set since this was last reset. A batch must not run past it. */
  earliestNew = Infinity;
  private readonly heap = new Heap<Alarm>(
    (a, b) => this.comesFirst(a, b),
    (alarm, place) => (alarm.place = place),
  );
  private byRow: (Alarm | null)[] = [];
  private readonly timeOffset: number;

  constructor(
    readonly table: Table,
    notBefore: number,
  ) {
    const { fields, expires } = table.plan;
    this.timeOffset = table.layout.columnOffsets[fields.findIndex((field) => field === expires)];
    const { restoredDue } = table;
    for (let row = 0; row < table.end; row++)
      this.arm(row, restoredDue ? (restoredDue.at(row) ?? NaN) : Math.max(this.timeOf(row), notBefore));
    table.restoredDue = null;
    table.expiry = this;
    table.observers.push(this);
  }

  get sizeBytes(): number {
    return this.heap.items.length * ALARM_BYTES;
  }

  /** All of them, between batches. Their rows and times never change. */
  alarms(): Alarm[] {
    return this.heap.items.slice();
  }

  get nextDue(): number {
    return this.heap.first?.due ?? Infinity;
  }

  take(): Alarm {
    const alarm = this.heap.items[0];
    this.heap.removeFirst();
    alarm.place = TAKEN;
    alarm.stale = false;
    return alarm;
  }

  applies(alarm: Alarm): boolean {
    return alarm.place !== CANCELLED;
  }

  /** Puts back an alarm that its batch didn't get to. */
  putBack(alarm: Alarm): void {
    if (alarm.place === TAKEN) this.heap.push(alarm);
  }

  cancel(alarm: Alarm): void {
    if (alarm.place >= 0) this.heap.removeAt(alarm.place);
    alarm.place = CANCELLED;
    this.byRow[alarm.row] = null;
  }

  changed(row: number, before: Float64Array, beforeAt: number, time: number): void {
    const alarm = row < this.byRow.length ? this.byRow[row] : null;
    if (Object.is(this.timeIn(before, beforeAt), this.timeOf(row))) {
      if (alarm) alarm.stale = true;
      return;
    }
    if (alarm) this.cancel(alarm);
    this.arm(row, Math.max(this.timeOf(row), time + 1));
  }

  moved(newRows: Int32Array): void {
    const { items } = this.heap;
    items.forEach((alarm, place) => (items[place] = { ...alarm, row: newRows[alarm.row] }));
    this.byRow = [];
    for (const alarm of items) this.enter(alarm);
  }

  keyOf(alarm: Alarm): KeyParts {
    return (alarm.key ??= this.table.keyOf(alarm.row));
  }

  private comesFirst(a: Alarm, b: Alarm): boolean {
    return a.due === b.due ? compareKeys(this.keyOf(a), this.keyOf(b)) < 0 : a.due < b.due;
  }

  /** Leaves no holes, which would make the array slow. */
  private enter(alarm: Alarm): void {
    while (this.byRow.length <= alarm.row) this.byRow.push(null);
    this.byRow[alarm.row] = alarm;
  }

  private timeOf(row: number): number {
    return this.timeIn(this.table.cells, this.table.versionAt(row));
  }

  /** NaN if this version never expires. */
  private timeIn(cells: Float64Array, versionAt: number): number {
    return cells[versionAt] === PRESENT ? cells[versionAt + this.timeOffset] : NaN;
  }

  private arm(row: number, due: number): void {
    if (Number.isNaN(due)) return;
    const alarm = { row, due, key: null, place: 0, stale: false };
    this.enter(alarm);
    this.heap.push(alarm);
    this.earliestNew = Math.min(this.earliestNew, alarm.due);
  }
}
