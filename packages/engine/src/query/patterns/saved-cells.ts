import type { Span } from "@millrace/shared/cql";
import { Decimal } from "../../columns/decimal.ts";
import { ExpressionFailure } from "../expressions/index.ts";
import { DistinctCells, Rope } from "./summary.ts";

/** What registers and rows hold is stored as it is if it is a plain value or a list, and else as one of these. */
type Tagged =
  /** `at` is a place among the pattern's spans. */
  | { readonly failure: string; readonly at: number }
  | { readonly distinct: readonly unknown[] }
  /** A place among the joints. */
  | { readonly joint: number }
  | { readonly record: readonly (readonly [string, unknown])[] };

/** Two stretches of rows, end to end. Matches share their beginnings, so each is stored once, after its parts. */
type Joint = readonly [earlier: unknown, later: unknown];

/** Numbers and lists, in the order in which they were written. A list is its length, and so many of the cells. */
export interface SavedCells {
  readonly numbers: Float64Array;
  readonly cells: readonly unknown[];
  readonly joints: readonly Joint[];
}

function isPlain(cell: unknown): boolean {
  return typeof cell !== "object" || cell === null || cell instanceof Decimal;
}

export class CellWriter {
  private readonly numbers: number[] = [];
  private readonly cells: unknown[] = [];
  private readonly joints: Joint[] = [];
  private readonly places = new Map<Rope, number>();

  constructor(private readonly spans: readonly Span[]) {}

  number(value: number): this {
    this.numbers.push(value);
    return this;
  }

  list(cells: readonly unknown[]): this {
    for (let at = 0; at < cells.length; at++) this.cells.push(this.cell(cells[at]));
    return this.number(cells.length);
  }

  finish(): SavedCells {
    return { numbers: new Float64Array(this.numbers), cells: this.cells, joints: this.joints };
  }

  private cell(cell: unknown): unknown {
    if (isPlain(cell)) return cell;
    return Array.isArray(cell) ? cell.map((each) => this.cell(each)) : this.tag(cell as object);
  }

  private tag(cell: object): Tagged {
    if (cell instanceof ExpressionFailure) return { failure: cell.message, at: this.spans.indexOf(cell.at) };
    if (cell instanceof DistinctCells) return { distinct: cell.cells().map((each) => this.cell(each)) };
    if (cell instanceof Rope) return { joint: this.places.get(cell) ?? this.addJoints(cell) };
    return { record: Object.entries(cell).map(([name, value]) => [name, this.cell(value)]) };
  }

  /** Without recursion, since a rope is as deep as its match is long. */
  private addJoints(root: Rope): number {
    const isNew = (part: unknown): part is Rope => part instanceof Rope && !this.places.has(part);
    for (const pending = [root]; pending.length > 0;) {
      const rope = pending[pending.length - 1];
      if (isNew(rope.earlier)) pending.push(rope.earlier);
      else if (isNew(rope.later)) pending.push(rope.later);
      else {
        this.places.set(rope, this.joints.push([this.cell(rope.earlier), this.cell(rope.later)]) - 1);
        pending.pop();
      }
    }
    return this.joints.length - 1;
  }
}

export class CellReader {
  private readonly ropes: Rope[] = [];
  private numbersRead = 0;
  private cellsRead = 0;

  /** `fallback` stands for a span that wasn't one of the pattern's. */
  constructor(
    private readonly saved: SavedCells,
    private readonly spans: readonly Span[],
    private readonly fallback: Span,
  ) {
    for (const [earlier, later] of saved.joints) this.ropes.push(new Rope(this.cell(earlier), this.cell(later)));
  }

  number(): number {
    return this.saved.numbers[this.numbersRead++];
  }

  list(): unknown[] {
    return this.several(() => this.cell(this.saved.cells[this.cellsRead++]));
  }

  /** Reads a count, and so many items. */
  several<Item>(read: () => Item): Item[] {
    const items = new Array<Item>(this.number());
    for (let at = 0; at < items.length; at++) items[at] = read();
    return items;
  }

  private cell(saved: unknown): unknown {
    if (isPlain(saved)) return saved;
    if (Array.isArray(saved)) return saved.map((each) => this.cell(each));
    const tagged = saved as Tagged;
    if ("failure" in tagged) return new ExpressionFailure(tagged.failure, this.spans[tagged.at] ?? this.fallback);
    if ("joint" in tagged) return this.ropes[tagged.joint];
    if ("record" in tagged) return Object.fromEntries(tagged.record.map(([name, value]) => [name, this.cell(value)]));
    return tagged.distinct.reduce<DistinctCells>((set, cell) => set.with(this.cell(cell)), new DistinctCells());
  }
}
