import { heightOf, sizeOf } from "../algebra/expressions.ts";
import { depthOf } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import type { LogicalNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";

/* A text without deep parentheses can still make a deep or huge plan: by long chains, or by views of views. */

const MAX_CHAIN = 650;
const MAX_EXPRESSION_SIZE = 100_000;
const MAX_COLUMNS = 4000;

function refuseChain(at: Span): never {
  refuse(`This is more than ${MAX_CHAIN} operations deep with its views written out, which is the limit`, at);
}

let depth = 0;

/** Bounds the binder's own recursion. */
export function descend<Result>(at: Span, bind: () => Result): Result {
  if (depth >= MAX_CHAIN) refuseChain(at);
  depth++;
  try {
    return bind();
  } finally {
    depth--;
  }
}

export function checkedPlan(plan: LogicalNode, at: Span): LogicalNode {
  if (depthOf(plan) > MAX_CHAIN) refuseChain(at);
  if (plan.columns.length > MAX_COLUMNS) refuse(`This has more than ${MAX_COLUMNS} columns, which is the limit`, at);
  return plan;
}

export function checkedExpression(expression: Expression, at: Span): Expression {
  if (heightOf(expression) > MAX_CHAIN) refuseChain(at);
  if (sizeOf(expression) <= MAX_EXPRESSION_SIZE) return expression;
  return refuse(`This has more than ${MAX_EXPRESSION_SIZE} operations when written out, which is the limit`, at);
}
