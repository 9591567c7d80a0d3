import type { Expression } from "@millrace/shared/cql";
import type { Column } from "../../columns/rows.ts";
import { GeneratedCode } from "../../user-code/generated-code.ts";
import { cellOf, valueOfCell } from "./cell.ts";
import { ExpressionWriter, type ExpressionFailure } from "./expression-writer.ts";

export const RETURN_FAILURE = "return failure;";

/** False for NULL too. A failure is an object, so test the result with `=== true`. */
export type JoinCondition = (
  left: readonly Column[],
  leftRow: number,
  right: readonly Column[],
  rightRow: number,
) => boolean | ExpressionFailure;

/** A condition over the `leftWidth` columns of one row and then those of another. It reads only the columns that it names. */
export function compileJoinCondition(condition: Expression, leftWidth: number): JoinCondition {
  const code = new GeneratedCode();
  const writer = new ExpressionWriter(code, {
    column: (index) => (index < leftWidth ? `left[${index}][leftRow]` : `right[${index - leftWidth}][rightRow]`),
    time: "NaN",
    onFailure: RETURN_FAILURE,
  });
  writer.require(condition, "return false;");
  return code.instantiate(`return (left, leftRow, right, rightRow) => {\n${writer.take()}\nreturn true;\n};`);
}

/** Takes and gives conformed values: null for NULL, and true or false for a BOOLEAN. */
export type RowFunction = (values: readonly unknown[], time: number) => unknown[] | ExpressionFailure;

export function compileRowFunction(expressions: readonly Expression[]): RowFunction {
  const code = new GeneratedCode();
  const [toCell, toValue] = [code.constant(cellOf, "cellOf"), code.constant(valueOfCell, "valueOfCell")];
  const writer = new ExpressionWriter(code, {
    column: (index, type) => `${toCell}(${code.constant(type, "type")}, values[${index}])`,
    time: "time",
    onFailure: RETURN_FAILURE,
  });
  const results = expressions.map((each) => `${toValue}(${code.constant(each.type, "type")}, ${writer.cell(each)})`);
  return code.instantiate(`return (values, time) => {\n${writer.take()}\nreturn [${results.join(", ")}];\n};`);
}
