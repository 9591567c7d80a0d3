import { sharedFloat64, sharedInt32 } from "../../threads/shared-arrays.ts";

export const Logged = {
  /** An attempt: its vertex, its number, and the attempt whose version it read. */
  ran: 0,
  failed: 1,
  withheld: 2,
  /** A verdict on a transaction: the vertex that failed. */
  abort: 3,
  revoke: 4,
  sweep: 5,
  /** The serial loop starts. */
  serial: 6,
  /** An operation in that loop, which has no vertices: its transaction, site and item. */
  ranSerially: 7,
  failedSerially: 8,
} as const;

export interface LogEntry {
  readonly kind: number;
  readonly thread: number;
  readonly startMs: number;
  readonly endMs: number;
  /** See Logged. */
  readonly details: readonly [number, number, number];
}

export interface TraceMemory {
  readonly length: Int32Array;
  readonly cells: Float64Array;
  /** By transaction: 1 more than the vertex of the last abort that was logged and not revoked, or 0. */
  readonly verdicts: Int32Array;
}

/** An entry is | kind | thread | start | end | three details |, padded to a cache line. */
const ENTRY_CELLS = 8;
/** Three attempts, a verdict after each, and a serial redo. Untouched pages cost nothing. */
const ENTRIES_PER_VERTEX = 8;

export function allocateTrace(transactions: number, vertices: number): TraceMemory {
  return {
    length: sharedInt32(1),
    cells: sharedFloat64((2 + transactions + ENTRIES_PER_VERTEX * vertices) * ENTRY_CELLS),
    verdicts: sharedInt32(transactions),
  };
}

/** The one clock that all threads read alike. */
export function clockMs(): number {
  const [seconds, nanoseconds] = process.hrtime();
  return seconds * 1e3 + nanoseconds / 1e6;
}

/** One thread's pen in a log that all share. An entry's place is drawn atomically, so causes lie before effects. */
export class TraceLog {
  constructor(
    readonly memory: TraceMemory,
    private readonly thread: number,
  ) {}

  add(kind: number, startMs: number, first = 0, second = 0, third = 0): void {
    const { cells, length } = this.memory;
    const endMs = clockMs();
    const at = Atomics.add(length, 0, 1) * ENTRY_CELLS;
    cells[at] = kind;
    cells[at + 1] = this.thread;
    cells[at + 2] = startMs;
    cells[at + 3] = endMs;
    cells[at + 4] = first;
    cells[at + 5] = second;
    cells[at + 6] = third;
  }

  clear(): void {
    this.memory.length[0] = 0;
    this.memory.verdicts.fill(0);
  }

  read(): LogEntry[] {
    const { cells, length } = this.memory;
    if (length[0] * ENTRY_CELLS > cells.length) throw new Error("The replay did more than its trace has room for");
    return Array.from({ length: length[0] }, (_, entry) => {
      const [kind, thread, startMs, endMs, first, second, third] = cells.subarray(entry * ENTRY_CELLS);
      return { kind, thread, startMs, endMs, details: [first, second, third] };
    });
  }
}
