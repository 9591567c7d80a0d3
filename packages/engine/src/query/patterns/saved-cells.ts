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
export type Joint = readonly [earlier: unknown, later: unknown];

function isPlain(cell: unknown): boolean {
  return typeof cell !== "object" || cell === null || cell instanceof Decimal;
}

export class CellSaver {
  readonly joints: Joint[] = [];
  private readonly places = new Map<Rope, number>();

  constructor(private readonly spans: readonly Span[]) {}

  /** The list mustn't change afterwards. */
  list(cells: readonly unknown[]): readonly unknown[] {
    return cells.every(isPlain) ? cells : cells.map((cell) => this.cell(cell));
  }

  private cell(cell: unknown): unknown {
    if (isPlain(cell)) return cell;
    return Array.isArray(cell) ? this.list(cell) : this.tag(cell as object);
  }

  private tag(cell: object): Tagged {
    if (cell instanceof ExpressionFailure) return { failure: cell.message, at: this.spans.indexOf(cell.at) };
    if (cell instanceof DistinctCells) return { distinct: this.list(cell.cells()) };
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

export class CellRestorer {
  private readonly ropes: Rope[] = [];

  /** `fallback` stands for a span that wasn't one of the pattern's. */
  constructor(
    joints: readonly Joint[],
    private readonly spans: readonly Span[],
    private readonly fallback: Span,
  ) {
    for (const [earlier, later] of joints) this.ropes.push(new Rope(this.cell(earlier), this.cell(later)));
  }

  list(cells: readonly unknown[]): unknown[] {
    return cells.map((cell) => this.cell(cell));
  }

  private cell(saved: unknown): unknown {
    if (isPlain(saved)) return saved;
    if (Array.isArray(saved)) return this.list(saved);
    const tagged = saved as Tagged;
    if ("failure" in tagged) return new ExpressionFailure(tagged.failure, this.spans[tagged.at] ?? this.fallback);
    if ("joint" in tagged) return this.ropes[tagged.joint];
    if ("record" in tagged) return Object.fromEntries(tagged.record.map(([name, value]) => [name, this.cell(value)]));
    return this.list(tagged.distinct).reduce<DistinctCells>((set, cell) => set.with(cell), new DistinctCells());
  }
}
