import { copyCells, isHeapReference } from "../../state/cells.ts";
import type { PastVersion } from "../../state/history.ts";
import type { KeyParts } from "../../state/keys.ts";
import type { RowValues } from "../../state/row-layout.ts";
import type { Table } from "../../state/table.ts";

/** A row as it was before a batch, with the versions that the batch's windows could see, newest first. */
export interface RowImage {
  readonly key: KeyParts;
  readonly row: RowValues | null;
  readonly past: readonly PastVersion[];
}

/** Rough sizes of what is held as objects. */
const VALUE_BYTES = 48;

/** Copies the rows that a batch touches, before it changes them. Raw cells are kept, and decoded only on request. */
export class BeforeImages {
  private readonly logs: TableLog[];

  constructor(tables: readonly Table[], firstTime: number, expectedRows: number) {
    this.logs = tables.map((table) => new TableLog(table, firstTime, expectedRows));
  }

  touch(table: number, row: number): void {
    this.logs[table].touch(row);
  }

  get sizeBytes(): number {
    return this.logs.reduce((size, log) => size + log.sizeBytes, 0);
  }

  /** By table. */
  decode(): RowImage[][] {
    return this.logs.map((log) => log.decode());
  }
}

/** An entry is | row | the row's cells |. A row that is touched again gets another, which `decode` passes over. */
class TableLog {
  private cells: Float64Array;
  private end = 0;
  private readonly values: unknown[] = [];
  private valueBytes = 0;
  private readonly past = new Map<number, PastVersion[]>();

  constructor(
    private readonly table: Table,
    private readonly firstTime: number,
    expectedRows: number,
  ) {
    this.cells = new Float64Array((1 + expectedRows) * (1 + table.stride));
  }

  get sizeBytes(): number {
    return this.cells.byteLength + this.valueBytes;
  }

  touch(row: number): void {
    const { table } = this;
    const { stride } = table;
    if (this.end + 1 + stride > this.cells.length) {
      const grown = new Float64Array(2 * this.cells.length);
      grown.set(this.cells);
      this.cells = grown;
    }
    const at = this.end + 1;
    this.cells[this.end] = row;
    copyCells(table.cells, row * stride, this.cells, at, stride);
    this.end = at + stride;
    if (table.layout.boxedInRow.length > 0) this.keepValues(at);
    if (table.history !== null && !this.past.has(row)) {
      const versions: PastVersion[] = [];
      table.history.collect(row, this.firstTime - (table.plan.windowMs ?? 0), table, versions);
      this.past.set(row, versions);
      this.valueBytes += versions.length * VALUE_BYTES * table.layout.versionWidth;
    }
  }

  decode(): RowImage[] {
    const { layout, stride } = this.table;
    const boxes = { get: (reference: number): unknown => this.values[-reference - 1] };
    const images = new Map<number, RowImage>();
    for (let at = 1; at < this.end; at += 1 + stride) {
      const row = this.cells[at - 1];
      if (images.has(row)) continue;
      images.set(row, {
        key: layout.readKey(this.cells, at, boxes),
        row: layout.readVersion(this.cells, at + layout.versionAt, boxes),
        past: this.past.get(row) ?? [],
      });
    }
    return [...images.values()];
  }

  /** The heap will have moved on by the time the image is read. */
  private keepValues(rowAt: number): void {
    for (const offset of this.table.layout.boxedInRow) {
      const cell = this.cells[rowAt + offset];
      if (!isHeapReference(cell)) continue;
      const value = this.table.get(cell);
      this.cells[rowAt + offset] = -this.values.push(value);
      this.valueBytes += VALUE_BYTES + this.table.heap.sizeOf(cell);
    }
  }
}
