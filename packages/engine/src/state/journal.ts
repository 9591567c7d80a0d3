import { copyCells } from "./cells.ts";
import type { Table } from "./table.ts";

/* An entry: | table | row | the version before the write | */
export const ENTRY_HEADER_CELLS = 2;
/** Up to this many entries, finding a row's first by a scan beats a Set. */
const SCAN_LIMIT = 8;

/** What the current transaction has overwritten. It undoes an abort, and turns a commit into the feed of changes. */
export class Journal {
  /** Generated code appends entries itself, after `makeRoom`. */
  entries = new Float64Array(1024);
  readonly entryCells: number;

  constructor(private readonly tables: readonly Table[]) {
    this.entryCells = ENTRY_HEADER_CELLS + Math.max(1, ...tables.map(({ layout }) => layout.versionWidth));
  }

  makeRoom(end: number): Float64Array {
    if (end > this.entries.length) {
      const grown = new Float64Array(2 * end);
      grown.set(this.entries);
      this.entries = grown;
    }
    return this.entries;
  }

  /** Appends an entry at `end`, and returns the new end. */
  save(end: number, tableIndex: number, row: number): number {
    const entries = this.makeRoom(end + this.entryCells);
    const table = this.tables[tableIndex];
    entries[end] = tableIndex;
    entries[end + 1] = row;
    copyCells(table.cells, table.versionAt(row), entries, end + ENTRY_HEADER_CELLS, table.layout.versionWidth);
    return end + this.entryCells;
  }

  rollBack(end: number): void {
    const { entries } = this;
    for (let at = end - this.entryCells; at >= 0; at -= this.entryCells) {
      this.tables[entries[at]].overwrite(entries[at + 1], entries, at + ENTRY_HEADER_CELLS);
    }
  }

  /** Reports one change for each row, in the order of their first writes. */
  commit(end: number, time: number, transaction: number): void {
    const { entries, entryCells, tables } = this;
    const seen = end > SCAN_LIMIT * entryCells ? new Set<number>() : null;
    for (let at = 0; at < end; at += entryCells) {
      const table = entries[at];
      const row = entries[at + 1];
      if (seen ? seen.size === seen.add(row * tables.length + table).size : this.savedBefore(at)) continue;
      tables[table].committed(row, entries, at + ENTRY_HEADER_CELLS, time, transaction);
    }
  }

  private savedBefore(entry: number): boolean {
    const { entries } = this;
    for (let at = 0; at < entry; at += this.entryCells) {
      if (entries[at + 1] === entries[entry + 1] && entries[at] === entries[entry]) return true;
    }
    return false;
  }
}
