import type { Expression } from "../expression.ts";
import type { TopNode } from "../plan.ts";

const MIRRORED: Record<string, string> = { "=": "=", "<": ">", "<=": ">=", ">": "<", ">=": "<=" };

/** The first and last rank that a conjunct allows, if that is all it says. */
function boundsOf(conjunct: Expression, rank: number): [first: number, last: number] | null {
  if (conjunct.kind !== "call" || !Object.hasOwn(MIRRORED, conjunct.name)) return null;
  const isMirrored = conjunct.args[0].kind === "literal";
  const [column, literal] = isMirrored ? conjunct.args.toReversed() : conjunct.args;
  if (column.kind !== "column" || column.index !== rank || literal.kind !== "literal") return null;
  if (typeof literal.value !== "number") return null;
  const comparison = isMirrored ? MIRRORED[conjunct.name] : conjunct.name;
  const step = comparison.endsWith("=") ? 0 : 1;
  return [comparison[0] === "<" ? 1 : literal.value + step, comparison[0] === ">" ? Infinity : literal.value - step];
}

/** Makes conditions such as `rank <= 3` the node's own limit, and gives back the others. */
export function limitRanks(node: TopNode, conjuncts: readonly Expression[]): [TopNode, readonly Expression[]] {
  if (!node.emitsRank) return [node, conjuncts];
  let [first, last] = [node.offset + 1, node.offset + (node.limit ?? Infinity)];
  const rest = conjuncts.filter((conjunct) => {
    const bounds = boundsOf(conjunct, node.input.columns.length);
    if (bounds) [first, last] = [Math.max(first, bounds[0]), Math.min(last, bounds[1])];
    return bounds === null;
  });
  return [{ ...node, offset: first - 1, limit: last === Infinity ? null : Math.max(0, last - first + 1) }, rest];
}
