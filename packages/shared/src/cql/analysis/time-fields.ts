import { memoize } from "../algebra/memoize.ts";
import { namesOf } from "../algebra/nodes.ts";
import { inputsOf, type LogicalNode } from "../plan.ts";
import { isFixed } from "./monotonicity.ts";

/** Whether each row comes out at the instant at which its element arrived. */
function keepsTime(node: LogicalNode): boolean {
  if (node.kind === "window") return node.window.kind === "unbounded";
  if (node.kind === "report") return node.mode === "istream";
  if (node.kind === "join") return inputsOf(node).some(isFixed);
  return node.kind === "filter" || (node.kind === "set" && node.operator === "union");
}

/** What a stream's time is called: the field of its `TIMESTAMP BY`, be that a column or not, and columns that copy it. */
export const timeFieldsOf: (node: LogicalNode) => readonly string[] = memoize((node: LogicalNode): string[] => {
  if (node.kind === "scan") return node.timeField === undefined ? [] : [node.timeField];
  if (node.kind !== "project") return keepsTime(node) ? [...new Set(inputsOf(node).flatMap(timeFieldsOf))] : [];
  const [fields, inputNames, names] = [timeFieldsOf(node.input), namesOf(node.input), namesOf(node)];
  const copies = names.filter((_, index) => {
    const value = node.expressions[index];
    return value.kind === "time" || (value.kind === "column" && fields.includes(inputNames[value.index]));
  });
  return [...copies, ...fields.filter((field) => !names.includes(field))];
});
