import { HASHES } from "../synopses/values.ts";

/**
 * Sums up a stretch of rows so that two neighbouring stretches can be joined. What it holds is immutable, as threads
 * share it, and two that give the same `keyOfCell` are interchangeable.
 */
export interface Summary<Held = unknown> {
  of(cell: unknown): Held;
  join(earlier: Held, later: Held): Held;
  /** Undefined for NULL. */
  result(held: Held): unknown;
}

/** Equal for equal cells of one type, and for equal summaries of them. */
export function keyOfCell(cell: unknown): string {
  if (typeof cell === "string") return JSON.stringify(cell);
  if (typeof cell !== "object" || cell === null) return String(cell);
  if (cell instanceof DistinctCells) return keyOfCell(cell.keys().sort());
  if (Array.isArray(cell)) return `[${cell.map(keyOfCell).join()}]`;
  return `{${Object.entries(cell).map(keyOfCell).join()}}`;
}

export function hashOfCell(cell: unknown): number {
  return typeof cell === "number" ? HASHES.float(cell as never) : HASHES.text(keyOfCell(cell) as never);
}

export function mixHash(hash: number, more: number): number {
  const mixed = Math.imul(hash ^ more, 0x85ebca6b);
  return ((mixed ^ (mixed >>> 15)) + 1) | 0;
}

/** The first or last cell but `skip`. */
export function pickSummary(from: "first" | "last", skip: number): Summary {
  const same = (cell: unknown): unknown => cell;
  if (skip === 0) return { of: same, join: from === "first" ? same : (_, later) => later, result: same };
  return {
    of: (cell) => [cell],
    join(earlier: unknown[], later: unknown[]) {
      if (from === "last") return earlier.concat(later).slice(-skip - 1);
      return earlier.length > skip ? earlier : earlier.concat(later).slice(0, skip + 1);
    },
    result: (cells: unknown[]) => cells.at(from === "first" ? skip : -skip - 1),
  };
}

export class Rope {
  constructor(
    readonly earlier: unknown,
    readonly later: unknown,
  ) {}
}

/** Every cell, as a list. */
export const ALL_CELLS: Summary = {
  of: (cell) => cell,
  join: (earlier, later) => new Rope(earlier, later),
  result(rope) {
    const cells: unknown[] = [];
    for (const pending = [rope]; pending.length > 0;) {
      const part = pending.pop();
      if (part instanceof Rope) pending.push(part.later, part.earlier);
      else cells.push(part);
    }
    return cells;
  },
};

/** An immutable set: the first `size` entries of a list that sets which grew from one another share. */
export class DistinctCells {
  constructor(
    private readonly places = new Map<string, number>(),
    private readonly list: unknown[] = [],
    readonly size = 0,
  ) {}

  cells(): unknown[] {
    return this.list.slice(0, this.size);
  }

  keys(): string[] {
    return this.cells().map(keyOfCell);
  }

  with(cell: unknown): DistinctCells {
    const { places, list, size } = this;
    const key = keyOfCell(cell);
    const place = places.get(key) ?? list.length;
    if (place < size) return this;
    if (place > size)
      return [...this.cells(), cell].reduce<DistinctCells>((set, each) => set.with(each), new DistinctCells());
    if (place === list.length) places.set(key, list.push(cell) - 1);
    return new DistinctCells(places, list, size + 1);
  }
}
