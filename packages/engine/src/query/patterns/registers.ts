import type { MatchValue } from "@millrace/shared/cql";
import { cellOf } from "../expressions/cell.ts";
import { aggregateSummary } from "./aggregate-summaries.ts";
import { hashOfCell, keyOfCell, mixHash, pickSummary, type Summary } from "./summary.ts";

/** An input row as the matcher keeps it. */
export interface PatternRow {
  /** Its place in its partition. */
  readonly index: number;
  /** For each of the pattern's values, what this row gives to it, or undefined if nothing. */
  readonly cells: unknown[];
  /** The columns that All Rows Per Match passes on. */
  readonly others: readonly unknown[];
}

/** Sums up the rows of a match that are mapped to some variables. */
export interface Register {
  readonly variables: readonly number[] | null;
  readonly summary: Summary;
  cellOf(row: PatternRow, variable: number): unknown;
  /** The result while no row has given a cell. */
  readonly none: unknown;
}

/** What each register holds for a stretch of a match: undefined if nothing. Never changed once made. */
export type Contents = readonly unknown[];

export function picks(variables: readonly number[] | null, variable: number): boolean {
  return variables === null || variables.includes(variable);
}

export function registerOf(value: MatchValue, index: number, variableNames: readonly string[]): Register {
  const none = cellOf(value.type, null);
  const given = (row: PatternRow): unknown => row.cells[index];
  if (value.kind === "row") {
    return { variables: value.variables, summary: pickSummary(value.from, value.skip), cellOf: given, none };
  }
  if (value.kind === "aggregate") {
    const summary = aggregateSummary(value);
    return { variables: value.variables, summary, cellOf: given, none: value.function === "count" ? 0 : none };
  }
  return { variables: null, summary: pickSummary("last", 0), cellOf: (_, variable) => variableNames[variable], none };
}

/** A list of registers, and the operations on their contents. */
export class Registers {
  readonly empty: Contents;
  /** For each variable, the registers that take its rows. */
  private readonly takers: readonly (readonly number[])[];

  constructor(
    private readonly list: readonly Register[],
    variableCount: number,
  ) {
    this.empty = list.map(() => undefined);
    this.takers = Array.from({ length: variableCount }, (_, variable) =>
      [...list.keys()].filter((at) => picks(list[at].variables, variable)),
    );
  }

  append(contents: Contents, row: PatternRow, variable: number): Contents {
    const takers = this.takers[variable];
    if (takers.length === 0) return contents;
    const longer = contents.slice();
    for (const at of takers) longer[at] = this.appendOne(at, contents[at], row, variable);
    return longer;
  }

  concat(earlier: Contents, later: Contents): Contents {
    return later === this.empty ? earlier : earlier.map((held, at) => this.join(at, held, later[at]));
  }

  result(contents: Contents, at: number): unknown {
    return this.resultOf(at, contents[at]);
  }

  /** The result if the row were appended, under a variable that the register takes. */
  resultWith(contents: Contents, at: number, row: PatternRow, variable: number): unknown {
    return this.resultOf(at, this.appendOne(at, contents[at], row, variable));
  }

  /** Whether these registers will give the same results for both, whatever is appended. */
  agree(a: Contents, b: Contents, registers: readonly number[]): boolean {
    for (const at of registers) if (a[at] !== b[at] && keyOfCell(a[at]) !== keyOfCell(b[at])) return false;
    return true;
  }

  hashOf(contents: Contents, registers: readonly number[]): number {
    let hash = 0;
    for (const at of registers) hash = mixHash(hash, hashOfCell(contents[at]));
    return hash;
  }

  private appendOne(at: number, held: unknown, row: PatternRow, variable: number): unknown {
    const register = this.list[at];
    const cell = register.cellOf(row, variable);
    return cell === undefined ? held : this.join(at, held, register.summary.of(cell));
  }

  private join(at: number, earlier: unknown, later: unknown): unknown {
    if (earlier === undefined) return later;
    return later === undefined ? earlier : this.list[at].summary.join(earlier, later);
  }

  private resultOf(at: number, held: unknown): unknown {
    const { summary, none } = this.list[at];
    const result = held === undefined ? undefined : summary.result(held);
    return result === undefined ? none : result;
  }
}
