import { memoize } from "../algebra/memoize.ts";
import { nodesOf } from "../algebra/walk.ts";
import { inputsOf, type LogicalNode, type WindowNode } from "../plan.ts";
import type { NamedQuery } from "../script.ts";
import type { CqlDiagnostic } from "../types.ts";
import { originOf } from "./labels.ts";
import { isMonotonic } from "./monotonicity.ts";
import { looksBeforeMatch } from "./pattern-reach.ts";

/** The unbounded windows whose elements can make a relation ever larger. */
const causesOfGrowth: (node: LogicalNode) => readonly WindowNode[] = memoize((node: LogicalNode): WindowNode[] => {
  if (node.yields === "stream") return [];
  if (node.kind === "window") return node.window.kind === "unbounded" ? [node] : [];
  if (node.kind === "aggregate" && node.groupBy.length === 0) return [];
  if (node.kind === "top" && node.partitionBy.length === 0 && node.limit !== null) return [];
  const onlyLeft = node.kind === "mark" || (node.kind === "set" && node.operator !== "union");
  return [...new Set((onlyLeft ? [node.left] : inputsOf(node)).flatMap(causesOfGrowth))];
});

/** What a node keeps of an input that grows, or null if that stays bounded. */
function keptBy(node: LogicalNode): string | null {
  switch (node.kind) {
    case "join":
      return "a join keeps its rows";
    case "mark":
      return "a test against a subquery keeps its rows";
    case "aggregate":
      if (node.groupBy.length > 0)
        return node.aggregations.length > 0 ? "Group By keeps every group" : "Distinct keeps every value";
      if (node.aggregations.some(({ distinct }) => distinct)) return "Distinct keeps every value";
      return !isMonotonic(node.input) && node.aggregations.some((call) => ["min", "max"].includes(call.function))
        ? "Min or Max keeps its values"
        : null;
    case "set":
      return node.operator === "union" && node.all ? null : "Union, Except or Intersect keeps its rows";
    case "top":
      return node.partitionBy.length === 0 && node.limit !== null && isMonotonic(node.input)
        ? null
        : "a ranking keeps its rows";
    case "report":
      return node.mode === "rstream" || node.mode === "changes" ? "the result keeps its rows" : null;
    default:
      return null;
  }
}

function ownGrowthOf(node: LogicalNode): CqlDiagnostic | null {
  const { at } = node;
  if (node.kind === "window" && node.window.kind === "rows" && node.window.partitionBy.length > 0) {
    const message = "State grows without bound if new keys keep coming: this window keeps rows for every partition";
    const { rangeMs, rows, slide } = node.window;
    return rangeMs === null || slide > 1
      ? { message, suggestion: `Let old rows go, as in [Partition By … Rows ${rows} Range 1 Day].`, at }
      : null;
  }
  if (node.kind !== "pattern") return null;
  const { pattern } = node;
  if (pattern.withinMs === null) {
    const message = "State can grow without bound: this pattern keeps an unfinished match for as long as it takes";
    return { message, suggestion: "Limit a match with Within.", at };
  }
  if (pattern.partitionBy.length === 0) return null;
  const message = "State grows without bound if new keys keep coming: this pattern remembers every partition";
  if (looksBeforeMatch(pattern))
    return { message, suggestion: "Begin it with a variable for the row that Prev reaches.", at };
  const isNumbered = pattern.values.some(({ kind }) => kind === "matchNumber");
  return isNumbered ? { message, suggestion: "Leave out Match_Number.", at } : null;
}

/** Why a change of one row can make this node look at all its rows, if it can. */
export function scanOf(node: LogicalNode): CqlDiagnostic | null {
  const { at } = node;
  if (node.kind === "top" && node.emitsRank && node.limit === null) {
    const message = "This rank has no limit, so one change scans and renumbers all the rows after it";
    return { message, suggestion: "Keep only the first ranks, as in Qualify rank <= 10.", at };
  }
  if ((node.kind !== "join" && node.kind !== "mark") || node.keys.length > 0) return null;
  if (node.kind === "mark" && (node.test !== null || node.condition === null)) return null;
  const what =
    node.kind === "join" ? "join has no equality between its sides" : "subquery has no equality with its outer query";
  return {
    message: `This ${what}, so each change on one side scans the other`,
    suggestion: "Add one, or keep the windows small.",
    at,
  };
}

/** For optimized plans: state that grows without bound, and operators that scan. In the order of the text. */
export function warningsOf(queries: readonly NamedQuery[]): CqlDiagnostic[] {
  const warnings = new Map<string, CqlDiagnostic>();
  const add = (warning: CqlDiagnostic | null): unknown => warning && warnings.set(JSON.stringify(warning), warning);
  const seen = new Set<LogicalNode>();
  const lastBlamedFor = new Map<WindowNode, NamedQuery>();
  for (const query of queries) {
    for (const node of nodesOf([query.plan]).filter((node) => !seen.has(node))) {
      seen.add(node);
      add(scanOf(node));
      add(ownGrowthOf(node));
      const kept = keptBy(node);
      for (const window of kept ? inputsOf(node).flatMap(causesOfGrowth) : []) {
        if (lastBlamedFor.get(window) === query) continue;
        // A shared window has the place of its first reader.
        const { at } = lastBlamedFor.has(window) ? query : window;
        lastBlamedFor.set(window, query);
        const message = `State grows without bound: nothing ever leaves ${originOf(window) ?? "this stream"}, and ${kept}`;
        add({ message, suggestion: "Give it a window, such as [Range 1 Hour].", at });
      }
    }
  }
  return [...warnings.values()].sort((a, b) => a.at.from - b.at.from);
}
