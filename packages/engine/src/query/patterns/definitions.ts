import { isCurrentRow, type Expression, type RowPattern } from "@millrace/shared/cql/core";
import { GeneratedCode } from "../../user-code/generated-code.ts";
import { ExpressionWriter, partsOf, type ExpressionFailure } from "../expressions/expression-writer.ts";
import { RETURN_FAILURE } from "../expressions/row-functions.ts";
import { depthsFrom, type Automaton } from "./automaton.ts";
import { picks, registerOf, Registers, type Contents, type PatternRow } from "./registers.ts";

/** Whether a row can be mapped to the variable, after the rows that `memory` sums up. */
export type Definition = (row: PatternRow, memory: Contents) => boolean | ExpressionFailure;

export interface Definitions {
  readonly tests: readonly Definition[];
  /** What the definitions read of a match's earlier rows. */
  readonly memory: Registers;
  /** For each state, the registers of `memory` that can still be read from there on. */
  readonly liveRegisters: readonly (readonly number[])[];
}

export function valuesReadBy(expression: Expression | null): number[] {
  if (expression === null) return [];
  return expression.kind === "column" ? [expression.index] : partsOf(expression).flatMap(valuesReadBy);
}

export function compileDefinitions({ variables, values }: RowPattern, automaton: Automaton): Definitions {
  const names = variables.map(({ name }) => name);
  const recalledBy = variables.map(({ definition }, variable) =>
    valuesReadBy(definition).filter(
      (index) => values[index].kind !== "classifier" && !isCurrentRow(values[index], variable),
    ),
  );
  const recalled = [...new Set(recalledBy.flat())];
  const registers = recalled.map((index) => registerOf(values[index], index, names));
  const memory = new Registers(registers, names.length);

  function compile(definition: Expression | null, variable: number): Definition {
    const code = new GeneratedCode();
    const column = (index: number): string => {
      const value = values[index];
      if (value.kind === "classifier") return code.constant(names[variable], "name");
      if (isCurrentRow(value, variable)) return `row.cells[${index}]`;
      const at = recalled.indexOf(index);
      const method = picks(registers[at].variables, variable) ? "resultWith" : "result";
      return `${code.constant(memory, "registers")}.${method}(memory, ${at}, row, ${variable})`;
    };
    const writer = new ExpressionWriter(code, { column, time: "NaN", onFailure: RETURN_FAILURE, cellsMayFail: true });
    if (definition) writer.require(definition, "return false;");
    return code.instantiate(`return (row, memory) => {\n${writer.take()}\nreturn true;\n};`);
  }

  const liveRegisters = automaton.states.map((_, state) => {
    if (recalled.length === 0) return [];
    const ahead = new Set([...depthsFrom(automaton, [state]).keys()].flatMap(({ variable }) => recalledBy[variable]));
    return [...recalled.keys()].filter((at) => ahead.has(recalled[at]));
  });
  return { tests: variables.map(({ definition }, variable) => compile(definition, variable)), memory, liveRegisters };
}
