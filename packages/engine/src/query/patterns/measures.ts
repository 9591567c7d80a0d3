import type { RowPattern } from "@millrace/shared/cql";
import { GeneratedCode } from "../../user-code/generated-code.ts";
import { ExpressionWriter, type ExpressionFailure } from "../expressions/expression-writer.ts";
import { RETURN_FAILURE } from "../expressions/row-functions.ts";
import { valuesReadBy } from "./definitions.ts";
import { registerOf, Registers, type Contents, type PatternRow, type Register } from "./registers.ts";
import { ALL_CELLS, pickSummary } from "./summary.ts";

type Evaluate = (running: Contents, final: Contents, matchNumber: number) => unknown[] | ExpressionFailure;

/** The registers that come before those of the measures. */
const [LAST_ROW, SKIP_TARGET, MAPPED_ROWS] = [0, 1, 2];

/** What is kept of a match in order to report it. With One Row Per Match, its size doesn't grow with the match. */
export class Measures {
  readonly trace: Registers;
  readonly usesMatchNumber: boolean;
  private readonly evaluate: Evaluate;

  constructor(private readonly pattern: RowPattern) {
    const { values, variables, measures, afterMatch } = pattern;
    const names = variables.map(({ name }) => name);
    const read = [...new Set(measures.flatMap(valuesReadBy))];
    const traced = read.filter((index) => values[index].kind !== "matchNumber");
    this.usesMatchNumber = traced.length < read.length;
    const own: Register[] = [
      rowIndexOf("last", null),
      "variables" in afterMatch ? rowIndexOf(afterMatch.to, afterMatch.variables) : rowIndexOf("last", []),
      {
        variables: pattern.allRows ? null : [],
        summary: ALL_CELLS,
        cellOf: (row, variable) => [row, variable],
        none: [],
      },
    ];
    this.trace = new Registers(
      [...own, ...traced.map((index) => registerOf(values[index], index, names))],
      names.length,
    );

    const code = new GeneratedCode();
    const column = (index: number): string => {
      const value = values[index];
      if (value.kind === "matchNumber") return "matchNumber";
      const contents = "final" in value && value.final ? "final" : "running";
      return `${code.constant(this.trace, "trace")}.result(${contents}, ${own.length + traced.indexOf(index)})`;
    };
    const writer = new ExpressionWriter(code, { column, time: "NaN", onFailure: RETURN_FAILURE, cellsMayFail: true });
    const cells = measures.map((measure) => writer.cell(measure));
    this.evaluate = code.instantiate(
      `return (running, final, matchNumber) => {\n${writer.take()}\nreturn [${cells.join(", ")}];\n};`,
    );
  }

  /** The row at which the search goes on after this match. Null if After Match Skip names no row after its first. */
  resumeAt(match: Contents, first: PatternRow): number | null {
    const { to } = this.pattern.afterMatch;
    const last = this.trace.result(match, LAST_ROW) as number;
    if (to === "nextRow" || last < 0) return first.index + 1;
    const target = to === "pastLastRow" ? last + 1 : (this.trace.result(match, SKIP_TARGET) as number);
    return target > first.index ? target : null;
  }

  /** Gives each result row's measures, and the input columns that follow them. */
  report(
    match: Contents,
    first: PatternRow,
    matchNumber: number,
    emit: (measures: unknown[] | ExpressionFailure, others: readonly unknown[]) => void,
  ): void {
    const mapped = this.trace.result(match, MAPPED_ROWS) as [PatternRow, number][];
    if (mapped.length === 0) emit(this.evaluate(match, match, matchNumber), first.others);
    let running = this.trace.empty;
    for (const [row, variable] of mapped) {
      running = this.trace.append(running, row, variable);
      emit(this.evaluate(running, match, matchNumber), row.others);
    }
  }
}

function rowIndexOf(from: "first" | "last", variables: readonly number[] | null): Register {
  return { variables, summary: pickSummary(from, 0), cellOf: (row) => row.index, none: -1 };
}
