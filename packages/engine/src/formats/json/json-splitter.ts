import { CLOSE_BRACE, CLOSE_BRACKET, COMMA, OPEN_BRACE, QUOTE } from "../bytes/ascii.ts";
import { Piece, viewOf } from "../bytes/piece.ts";
import { decodeText } from "../bytes/text.ts";
import { ABSENT, Cells, JSON_ESCAPED, JSON_STRING } from "../cells.ts";
import { FieldNames } from "../names.ts";
import { INVALID, JsonScanner } from "./json-scanner.ts";

const MAX_REMEMBERED_NAMES = 1000;
const MAX_REMEMBERED_NAME_BYTES = 256;

/** A member's name as it stands in the input, quotes included, and the field that it stands for. */
interface Spelling {
  readonly piece: Piece;
  readonly name: string;
  readonly field: number;
  readonly exact: boolean;
  /** Whether a valid object has had it. */
  isSound: boolean;
  /** The name that followed it last time. Records mostly repeat their names in order, so this is the first guess. */
  next: Spelling | null;
}

/** Checks a JSON object, and finds the cell of each wanted member. */
export class MemberSplitter {
  /** A cell for each name given to the constructor. */
  readonly cells: Cells;
  readonly scanner = new JsonScanner();
  private readonly names: FieldNames;
  private readonly spellings = new Map<string, Spelling>();
  private readonly beforeFirst: Spelling = {
    piece: new Piece(""),
    name: "",
    field: -1,
    exact: false,
    isSound: true,
    next: null,
  };
  private readonly soundNames = new Set<string>();
  /** Those of the current object that no valid one has had yet. */
  private unsound: Spelling[] = [];
  private viewed: Buffer = Buffer.alloc(0);
  private view = viewOf(this.viewed);

  /** `wrappers` is how many levels within a member don't count towards the limit on nesting. */
  constructor(
    names: readonly string[],
    private readonly wrappers = 0,
  ) {
    this.cells = new Cells(names.length);
    this.names = new FieldNames(names);
  }

  /** The names that valid objects have had. */
  namesSeen(): string[] {
    return [...this.soundNames];
  }

  /** Returns the place after the object that starts at `at`, or INVALID. */
  split(bytes: Buffer, at: number, end: number): number {
    const { scanner, cells } = this;
    const { kinds } = cells;
    if (bytes !== this.viewed) this.view = viewOf((this.viewed = bytes));
    scanner.lineBreaks = 0;
    scanner.tooDeep = false;
    if (this.unsound.length > 0) this.unsound = [];
    for (let field = 0; field < kinds.length; field++) kinds[field] = ABSENT;
    if (bytes[at] !== OPEN_BRACE) return INVALID;
    at = scanner.space(bytes, at + 1, end);
    if (at < end && bytes[at] === CLOSE_BRACE) return at + 1;

    for (let previous = this.beforeFirst; ;) {
      let spelling = previous.next;
      if (spelling === null || !spelling.piece.isAt(this.view, at, end)) {
        spelling = this.lookUp(bytes, at, end, previous);
        if (spelling === null) return INVALID;
      }
      previous = spelling;
      if (!spelling.isSound && this.unsound.length < MAX_REMEMBERED_NAMES) this.unsound.push(spelling);
      const start = scanner.colon(bytes, at + spelling.piece.length, end);
      if (start === INVALID || (at = scanner.value(bytes, start, end, 0 - this.wrappers)) === INVALID) return INVALID;
      const { field } = spelling;
      if (field >= 0 && (spelling.exact || kinds[field] === ABSENT)) {
        const quotes = quoteWidth(scanner.kind);
        cells.set(field, scanner.kind, start + quotes, at - quotes);
      }
      at = scanner.space(bytes, at, end);
      if (at === end) return INVALID;
      if (bytes[at] !== COMMA) return bytes[at] === CLOSE_BRACE ? this.accept(at + 1) : INVALID;
      at = scanner.space(bytes, at + 1, end);
    }
  }

  private accept(end: number): number {
    for (let at = 0; at < this.unsound.length; at++) {
      this.unsound[at].isSound = true;
      if (this.soundNames.size < MAX_REMEMBERED_NAMES) this.soundNames.add(this.unsound[at].name);
    }
    return end;
  }

  private lookUp(bytes: Buffer, at: number, end: number, previous: Spelling): Spelling | null {
    const after = at < end && bytes[at] === QUOTE ? this.scanner.string(bytes, at, end) : INVALID;
    if (after === INVALID) return null;
    const key = bytes.toString("latin1", at, after);
    const known = this.spellings.get(key);
    if (known) return (previous.next = known);
    const name = JSON.parse(decodeText(bytes, at, after)) as string;
    const field = this.names.indexOf(name);
    const exact = field >= 0 && this.names.names[field] === name;
    const spelling = { piece: new Piece(bytes.subarray(at, after)), name, field, exact, isSound: false, next: null };
    if (this.spellings.size < MAX_REMEMBERED_NAMES && key.length <= MAX_REMEMBERED_NAME_BYTES) {
      this.spellings.set(key, spelling);
    }
    return spelling;
  }
}

/** Calls `visit` with the cell of each item of the valid JSON array that starts at `at`. */
export function splitItems(
  bytes: Buffer,
  at: number,
  end: number,
  visit: (kind: number, start: number, end: number) => void,
): void {
  const scanner = new JsonScanner();
  while (bytes[at] !== CLOSE_BRACKET) {
    const start = scanner.space(bytes, at + 1, end);
    const after = scanner.value(bytes, start, end, 0);
    if (after === INVALID) return;
    const quotes = quoteWidth(scanner.kind);
    visit(scanner.kind, start + quotes, after - quotes);
    at = scanner.space(bytes, after, end);
  }
}

function quoteWidth(kind: number): number {
  return kind === JSON_STRING || kind === JSON_ESCAPED ? 1 : 0;
}
