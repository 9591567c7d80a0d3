import type { Expression, FilterNode, ProjectNode } from "@millrace/shared/cql";
import { isPacked, newColumn, pickNumbers, pickRows, valueAt, type Column } from "../../columns/rows.ts";
import { GeneratedCode, numberedNames } from "../../user-code/generated-code.ts";
import { fieldsOfColumns, typeSpecOf } from "../fields.ts";
import type { Changes, Kernel, KernelContext } from "../kernel.ts";
import { ExpressionWriter, type ExpressionFailure } from "./expression-writer.ts";

/** Runs over the rows, fills `kept` with the indexes of those that pass, and gives their number. */
type Loop = (input: Changes, outputs: readonly Column[], kept: Int32Array) => number;

export function createFilterKernel(node: FilterNode, context: KernelContext): Kernel {
  const loop = compileLoop(node, context, 0, (writer) => {
    writer.require(node.predicate, "continue;");
    return "";
  });
  return rowByRow((input, kept) => keepOnly(input, kept, loop(input, [], kept)));
}

export function createProjectKernel(node: ProjectNode, context: KernelContext): Kernel {
  const types = node.columns.map(({ type }) => typeSpecOf(type));
  const isComputed = ({ kind, type }: Expression, at: number): boolean =>
    (kind !== "column" && kind !== "time") || isPacked(typeSpecOf(type)) !== isPacked(types[at]);
  const computed = node.expressions.map(isComputed);
  const loop = computed.includes(true)
    ? compileLoop(node, context, types.length, (writer) =>
        node.expressions.flatMap((each, at) => (computed[at] ? `out${at}[i] = ${writer.cell(each)};` : [])).join("\n"),
      )
    : null;
  return rowByRow((input, kept) => {
    const { length, time, diff } = input;
    const columns = node.expressions.map((each, at) => {
      if (computed[at]) return newColumn(types[at], length);
      return each.kind === "column" ? input.columns[each.index] : time;
    });
    return keepOnly({ length, columns, time, diff }, kept, loop ? loop(input, columns, kept) : length);
  });
}

/** `write` gives the statements that follow a row's expressions, once none of them has failed. */
function compileLoop(
  node: FilterNode | ProjectNode,
  context: KernelContext,
  outputCount: number,
  write: (writer: ExpressionWriter) => string,
): Loop {
  const fields = fieldsOfColumns(node.input.columns);
  const report = ({ message, at }: ExpressionFailure, input: Changes, row: number): void => {
    if (input.diff?.[row] === -1) return;
    const values = fields.map(({ type }, column) => valueAt(type, input.columns[column], row));
    context.onFailure({ message, at, time: input.time[row], fields, values });
  };
  const code = new GeneratedCode();
  const writer = new ExpressionWriter(code, {
    column: (index) => `in${index}[i]`,
    time: "time[i]",
    onFailure: `${code.constant(report, "report")}(failure, input, i); continue;`,
  });
  const stores = write(writer);
  return code.instantiate(`return (input, outputs, kept) => {
const { length, time } = input;
const [${numberedNames("in", fields.length)}] = input.columns;
const [${numberedNames("out", outputCount)}] = outputs;
let count = 0;
for (let i = 0; i < length; i++) {
${writer.take()}
${stores}
kept[count++] = i;
}
return count;
};`);
}

function keepOnly(rows: Changes, kept: Int32Array, count: number): Changes {
  if (count === rows.length) return rows;
  const indexes = kept.subarray(0, count);
  const { columns } = pickRows(rows, indexes);
  return {
    length: count,
    columns,
    time: pickNumbers(rows.time, indexes),
    diff: rows.diff && pickNumbers(rows.diff, indexes),
  };
}

function rowByRow(transform: (input: Changes, kept: Int32Array) => Changes): Kernel {
  let kept = new Int32Array(0);
  return {
    isRowByRow: true,
    synopsis: { rows: 0, sizeBytes: 0 },
    advance([input], until) {
      if (kept.length < input.length) kept = new Int32Array(2 * input.length);
      return { output: transform(input, kept), reached: until };
    },
  };
}
