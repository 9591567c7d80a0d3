import { MINUS, OPEN_BRACE } from "../bytes/ascii.ts";
import { ABSENT, JSON_NESTED, JSON_NUMBER, isString, type Cells } from "../cells.ts";
import { looseName } from "../names.ts";
import { MemberSplitter } from "./json-splitter.ts";

const MEMBERS = ["stream", "ts", "row", "diff"];
const [STREAM, TS, ROW, DIFF] = [0, 1, 2, 3];

/** Unwraps what a job has put out, `{"stream":…,"ts":…,"row":{…}}`, so that it can be another job's input. */
export class OutputLines {
  private readonly line = new MemberSplitter(MEMBERS);
  private readonly row: MemberSplitter;
  private readonly takesDeletions: boolean;

  private constructor(private readonly names: readonly string[]) {
    this.row = new MemberSplitter(names);
    this.takesDeletions = names.map(looseName).includes(MEMBERS[DIFF]);
  }

  /** Null for a stream that takes the row whole, in a column of that name. */
  static of(names: readonly string[]): OutputLines | null {
    return names.map(looseName).includes(MEMBERS[ROW]) ? null : new OutputLines(names);
  }

  /** The members to look for in every record: one more than the columns, by which `unwrap` tells the suspects. */
  get wanted(): string[] {
    return [...this.names, MEMBERS[ROW]];
  }

  namesSeen(): string[] {
    return this.row.namesSeen();
  }

  /** If the valid object is an output line, lays its row over `cells`. Returns the cause if it must be rejected. */
  unwrap(bytes: Buffer, start: number, end: number, cells: Cells): string | null {
    const columns = this.names.length;
    const isSuspect = cells.kinds[columns] === JSON_NESTED;
    cells.kinds[columns] = ABSENT;
    if (!isSuspect) return null;

    this.line.split(bytes, start, end);
    const { kinds, starts, ends } = this.line.cells;
    const hasRow = kinds[ROW] === JSON_NESTED && bytes[starts[ROW]] === OPEN_BRACE;
    if (!hasRow || !isString(kinds[STREAM]) || kinds[TS] !== JSON_NUMBER) return null;
    if (!this.takesDeletions && kinds[DIFF] === JSON_NUMBER && bytes[starts[DIFF]] === MINUS)
      return 'it deletes a row from a relation, and the stream has no column "diff" to say so';

    this.row.split(bytes, starts[ROW], ends[ROW]);
    const own = this.row.cells;
    for (let at = 0; at < columns; at++)
      if (own.kinds[at] !== ABSENT) cells.set(at, own.kinds[at], own.starts[at], own.ends[at]);
    return null;
  }
}
