import type { MatchValue, PatternNode } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { GeneratedCode } from "../../user-code/generated-code.ts";
import { cellOf, isNullCode } from "../expressions/cell.ts";
import { ExpressionWriter } from "../expressions/expression-writer.ts";
import type { PatternRow } from "./registers.ts";
import { keyOfCell } from "./summary.ts";

type ReadCells = (columns: readonly Column[], i: number, time: number) => unknown[];

/** What a partition remembers for Prev. */
export interface Lookback {
  rowCount: number;
  /** A ring of the latest rows' own cells, for the values that step back. */
  readonly recent: unknown[];
}

const NO_CELLS: readonly unknown[] = [];

/** Takes from each input row what the pattern needs of it, so that no batch is kept. */
export class RowReader {
  private readonly readCells: ReadCells;
  private readonly stepsBack: readonly { index: number; back: number; none: unknown; offset: number }[];
  private readonly otherColumns: readonly number[];
  private readonly partitionBy: readonly number[];
  private readonly hasPlainKey: boolean;

  constructor({ pattern, input }: PatternNode) {
    const { values, partitionBy } = pattern;
    this.readCells = compileCells(values);
    this.partitionBy = partitionBy;
    this.hasPlainKey =
      partitionBy.length === 1 && !["decimal", "json"].includes(input.columns[partitionBy[0]].type.kind);
    this.otherColumns = pattern.allRows ? [...input.columns.keys()].filter((at) => !partitionBy.includes(at)) : [];
    const stepping = [...values.keys()].filter((index) => backOf(values[index]) > 0);
    this.stepsBack = stepping.map((index, offset) => ({
      index,
      back: backOf(values[index]),
      none: cellOf(values[index].type, null),
      offset,
    }));
  }

  partitionKey(columns: readonly Column[], i: number): unknown {
    if (this.partitionBy.length === 0) return 0;
    return this.hasPlainKey ? columns[this.partitionBy[0]][i] : keyOfCell(this.partitionCells(columns, i));
  }

  keyOf(partitionCells: readonly unknown[]): unknown {
    if (this.partitionBy.length === 0) return 0;
    return this.hasPlainKey ? partitionCells[0] : keyOfCell(partitionCells);
  }

  partitionCells(columns: readonly Column[], i: number): unknown[] {
    return this.partitionBy.map((at) => columns[at][i]);
  }

  read(columns: readonly Column[], i: number, time: number, lookback: Lookback): PatternRow {
    const cells = this.readCells(columns, i, time);
    const index = lookback.rowCount++;
    for (const step of this.stepsBack) {
      const place = (index % step.back) * this.stepsBack.length + step.offset;
      const own = cells[step.index];
      cells[step.index] = index < step.back ? step.none : lookback.recent[place];
      lookback.recent[place] = own;
    }
    const others = this.otherColumns.length === 0 ? NO_CELLS : this.otherColumns.map((at) => columns[at][i]);
    return { index, cells, others };
  }
}

function backOf(value: MatchValue): number {
  return value.kind === "row" ? value.back : 0;
}

/** A cell whose expression fails is the failure, which matters only if a definition or measure comes to read it. */
function compileCells(values: readonly MatchValue[]): ReadCells {
  const code = new GeneratedCode();
  const blocks = values.map((value, index) => {
    const [cell, leave] = [`cell${index}`, `break value${index};`];
    if (value.kind !== "row" && value.kind !== "aggregate") return `let ${cell};`;
    const writer = new ExpressionWriter(code, {
      column: (at) => `columns[${at}][i]`,
      time: "time",
      onFailure: `${cell} = failure; ${leave}`,
    });
    if (value.kind === "aggregate" && value.filter) writer.require(value.filter, leave);
    const result = value.value ? writer.cell(value.value) : "1";
    const isIgnored = value.kind === "aggregate" && value.value ? isNullCode(value.value.type, result) : "false";
    return `let ${cell};\nvalue${index}: {\n${writer.take()}\nif (!(${isIgnored})) ${cell} = ${result};\n}`;
  });
  const cells = values.map((_, index) => `cell${index}`).join(", ");
  return code.instantiate(`return (columns, i, time) => {\n${blocks.join("\n")}\nreturn [${cells}];\n};`);
}
