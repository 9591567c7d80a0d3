import type { RejectedRecord } from "@millrace/shared";
import type { Rows } from "../../columns/rows.ts";
import type { DecodedChunk } from "../../formats/index.ts";

/** A row or a rejection. One message may hold many, which `part` numbers from 0. */
export interface PartitionRecord {
  readonly offset: number;
  readonly part: number;
  /** −Infinity for a rejection, and for a stream without a time column. */
  readonly timeMs: number;
  readonly rows: Rows;
  readonly row: number;
  readonly rejected?: RejectedRecord;
}

/** Stored: the next message, and how many of its records have been taken. */
export type PartitionPosition = readonly [offset: number, records: number];

/** What has been fetched from a partition and not yet handed on. */
export class Partition {
  /** The offset to fetch next. */
  next: number;
  /** Where it ended at the last fetch. */
  end = Infinity;
  /** The latest time that it has handed on. */
  latestMs = -Infinity;
  /** It has been seen to have nothing new for the idle time. */
  isIdle = false;
  heardAtMs = performance.now();
  private records: PartitionRecord[] = [];
  private taken = 0;

  constructor(
    readonly id: number,
    private start: PartitionPosition,
  ) {
    this.next = start[0];
  }

  get length(): number {
    return this.records.length - this.taken;
  }

  get position(): PartitionPosition {
    const head = this.peek(0);
    if (head) return [head.offset, head.part];
    return this.next === this.start[0] ? this.start : [this.next, 0];
  }

  peek(ahead: number): PartitionRecord | undefined {
    return this.records[this.taken + ahead];
  }

  shift(): PartitionRecord {
    return this.records[this.taken++];
  }

  moveTo(offset: number): void {
    [this.start, this.next] = [[offset, 0], offset];
  }

  /** The chunk's lines are offsets. */
  append({ rows, lines, rejected }: DecodedChunk, timeOf: (rows: Rows, row: number) => number): void {
    this.records = this.records.slice(this.taken);
    this.taken = 0;
    let [offset, part] = [-1, 0];
    const add = (at: number, row: number, timeMs: number, rejected?: RejectedRecord): void => {
      part = at === offset ? part + 1 : 0;
      offset = at;
      if (at !== this.start[0] || part >= this.start[1])
        this.records.push({ offset, part, timeMs, rows, row, rejected });
    };
    for (let row = 0, bad = 0; row < rows.length || bad < rejected.length;) {
      if (bad < rejected.length && (row === rows.length || rejected[bad].line <= lines[row])) {
        const record = rejected[bad++];
        add(record.line, -1, -Infinity, { ...record, file: `${record.file}[${this.id}]` });
      } else add(lines[row], row, timeOf(rows, row++));
    }
  }
}
