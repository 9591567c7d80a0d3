import { OPEN_BRACE, OPEN_BRACKET } from "../bytes/ascii.ts";
import { decodeText } from "../bytes/text.ts";
import { ABSENT, JSON_ESCAPED, JSON_NESTED, JSON_STRING } from "../cells.ts";
import { looseName } from "../names.ts";
import type { Target } from "../request.ts";
import type { RowBuilder } from "../row-builder.ts";
import { SeenColumns } from "../seen-columns.ts";
import { whyNotJson, type JsonScanner } from "./json-scanner.ts";
import { MemberSplitter, splitItems } from "./json-splitter.ts";
import { OutputLines } from "./output-lines.ts";

const STATE_LINE_MEMBERS = ["table", "key", "row"];
const [TABLE, KEY, ROW] = [0, 1, 2];

/** Makes rows of JSON objects: plain records, another job's output lines, or for a table the lines of a state dump. */
export class JsonObjects {
  readonly columns: SeenColumns;
  private readonly members: MemberSplitter;
  private readonly outputLines: OutputLines | null;
  private readonly slots: Int32Array;
  /** Null once it is clear that the input is no state dump. */
  private stateLines: MemberSplitter | null;
  private isDump = false;

  constructor(
    private readonly target: Target,
    private readonly builder: RowBuilder,
    live: boolean,
  ) {
    const names = target.fields.map(({ name }) => name);
    this.outputLines = target.keyCount === null ? OutputLines.of(names) : null;
    this.members = new MemberSplitter(this.outputLines?.wanted ?? names);
    this.slots = Int32Array.from(names.keys());
    this.columns = new SeenColumns(target, live, () => this.namesSeen());
    const looksLikeDump = STATE_LINE_MEMBERS.every((member) => names.some((name) => looseName(name) === member));
    this.stateLines = target.keyCount === null || looksLikeDump ? null : new MemberSplitter(STATE_LINE_MEMBERS, 1);
  }

  get scanner(): JsonScanner {
    return (this.stateLines ?? this.members).scanner;
  }

  /** Checks the object at `start`, and returns the place after it or INVALID. */
  scan(bytes: Buffer, start: number, end: number): number {
    return (this.stateLines ?? this.members).split(bytes, start, end);
  }

  /** Takes the object that `scan` has just passed. */
  accept(bytes: Buffer, start: number, end: number, line: number): void {
    if (this.stateLines) this.acceptStateLine(this.stateLines, bytes, start, end, line);
    else this.addRow(bytes, start, end, line);
  }

  /** Takes a record whose bounds are known, whatever is in it. */
  take(bytes: Buffer, start: number, end: number, line: number): void {
    if (this.scan(bytes, start, end) === end) return this.accept(bytes, start, end, line);
    const raw = decodeText(bytes, start, end);
    this.builder.reject(line, null, whyNotJson(this.scanner, raw), raw);
  }

  namesSeen(): string[] {
    return [...new Set([...this.members.namesSeen(), ...(this.outputLines?.namesSeen() ?? [])])];
  }

  private addRow(bytes: Buffer, start: number, end: number, line: number): void {
    const { cells } = this.members;
    const cause = this.outputLines?.unwrap(bytes, start, end, cells);
    if (cause) return this.builder.reject(line, null, cause, decodeText(bytes, start, end));
    this.columns.note(cells);
    this.builder.add(bytes, cells, this.slots, start, end, line);
  }

  private acceptStateLine(stateLines: MemberSplitter, bytes: Buffer, start: number, end: number, line: number): void {
    const { kinds, starts, ends } = stateLines.cells;
    const hasTable = kinds[TABLE] === JSON_STRING || kinds[TABLE] === JSON_ESCAPED;
    if (!hasTable || kinds[KEY] === ABSENT || kinds[ROW] !== JSON_NESTED || bytes[starts[ROW]] !== OPEN_BRACE) {
      if (this.isDump) {
        this.builder.reject(line, null, "a state line needs a table, a key and a row", decodeText(bytes, start, end));
      } else {
        this.stateLines = null;
        this.take(bytes, start, end, line);
      }
      return;
    }
    this.isDump = true;
    if (JSON.parse(decodeText(bytes, starts[TABLE] - 1, ends[TABLE] + 1)) !== this.target.input) return;

    const { cells } = this.members;
    const keyCount = this.target.keyCount ?? 0;
    this.members.split(bytes, starts[ROW], ends[ROW]);
    let parts = 0;
    const setKey = (kind: number, from: number, to: number): void => {
      if (parts < keyCount) cells.set(parts, kind, from, to);
      parts++;
    };
    const isArray = kinds[KEY] === JSON_NESTED && bytes[starts[KEY]] === OPEN_BRACKET;
    if (isArray && keyCount !== 1) splitItems(bytes, starts[KEY], ends[KEY], setKey);
    else setKey(kinds[KEY], starts[KEY], ends[KEY]);
    if (parts === keyCount) return this.addRow(bytes, start, end, line);
    this.builder.reject(line, null, `its key has ${parts} parts, not ${keyCount}`, decodeText(bytes, start, end));
  }
}
