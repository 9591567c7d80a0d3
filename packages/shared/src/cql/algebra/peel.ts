import type { Expression } from "../expression.ts";
import type { LogicalNode } from "../plan.ts";
import { conjunctsOf, sizeOf, substitute } from "./expressions.ts";
import { valuesOf } from "./nodes.ts";

/** A plan as `Select values From input Where conjuncts`. */
export interface Peeled {
  readonly input: LogicalNode;
  readonly conjuncts: readonly Expression[];
  readonly values: readonly Expression[];
}

const MAX_PEELED_SIZE = 1000;

/** Takes off the nodes that `peels` allows, as far as they are filters, projections and Distinct. */
export function peel(node: LogicalNode, peels: (node: LogicalNode) => boolean): Peeled {
  const whole = { input: node, conjuncts: [], values: valuesOf(node) };
  const isDistinct = node.kind === "aggregate" && node.aggregations.length === 0 && node.groupBy.length > 0;
  if (!peels(node) || !(node.kind === "filter" || node.kind === "project" || isDistinct)) return whole;
  const { input, conjuncts, values } = peel(node.input, peels);
  if (values.some((value) => sizeOf(value) > MAX_PEELED_SIZE)) return whole;
  if (node.kind === "aggregate") return { input, conjuncts, values: node.groupBy.map((index) => values[index]) };
  if (node.kind === "project")
    return { input, conjuncts, values: node.expressions.map((value) => substitute(value, values)) };
  return { input, conjuncts: [...conjuncts, ...conjunctsOf(substitute(node.predicate, values))], values };
}
