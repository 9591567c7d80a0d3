import { renumber } from "../algebra/expressions.ts";
import { memoize } from "../algebra/memoize.ts";
import { aggregate, combine, filter, join, mark, pick, project, range, top, windowed } from "../algebra/nodes.ts";
import { mapInputs } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import { inputsOf, type LogicalNode, type ScanNode } from "../plan.ts";
import type { MatchValue } from "../row-pattern.ts";
import { inputColumns, keptExpressions, wantedColumns } from "./needed-columns.ts";

/** A node with only some of its original columns. */
interface Pruned {
  readonly plan: LogicalNode;
  readonly kept: readonly number[];
}

function narrowed({ plan, kept }: Pruned, columns: readonly number[]): Pruned {
  return {
    plan: pick(
      plan,
      columns.map((index) => kept.indexOf(index)),
    ),
    kept: columns,
  };
}

function over(kept: readonly number[], expression: Expression): Expression {
  return renumber(expression, (index) => kept.indexOf(index));
}

function matchValueOver(kept: readonly number[], value: MatchValue): MatchValue {
  if (value.kind === "row") return { ...value, value: over(kept, value.value) };
  if (value.kind !== "aggregate") return value;
  return { ...value, value: value.value && over(kept, value.value), filter: value.filter && over(kept, value.filter) };
}

/** The node over its pruned inputs. */
function rebuild(
  node: Exclude<LogicalNode, ScanNode>,
  wanted: readonly number[],
  [first, second]: readonly Pruned[],
): Pruned {
  const { plan: input, kept } = first;
  const place = (index: number): number => kept.indexOf(index);
  const all = range(node.columns.length);
  switch (node.kind) {
    case "filter":
      return { plan: filter(input, [over(kept, node.predicate)]), kept };
    case "project": {
      const indexes = keptExpressions(node, wanted);
      const values = indexes.map((index) => over(kept, node.expressions[index]));
      return {
        plan: project(
          input,
          values,
          indexes.map((index) => node.columns[index].name),
          node.at,
        ),
        kept: indexes,
      };
    }
    case "window": {
      const window =
        "partitionBy" in node.window
          ? { ...node.window, partitionBy: node.window.partitionBy.map(place) }
          : node.window;
      return { plan: windowed(input, window, node.at), kept };
    }
    case "join":
    case "mark": {
      const width = node.left.columns.length;
      const both = [...kept, ...second.kept.map((index) => index + width)];
      const moved = <Pair extends { left: number; right: number }>(pair: Pair): Pair => {
        return { ...pair, left: place(pair.left), right: second.kept.indexOf(pair.right) };
      };
      const sides = {
        left: input,
        right: second.plan,
        keys: node.keys.map(moved),
        condition: node.condition && over(both, node.condition),
        at: node.at,
      };
      if (node.kind === "join") return { plan: join(node.type, sides), kept: both };
      return { plan: mark(node.test && moved(node.test), sides), kept: [...kept, width] };
    }
    case "aggregate": {
      const aggregations = node.aggregations.map((aggregation) => {
        const [argument, filter] = [aggregation.argument, aggregation.filter].map((index) =>
          index === null ? null : place(index),
        );
        return { ...aggregation, argument, filter };
      });
      return { plan: aggregate(input, node.groupBy.map(place), aggregations, node.at), kept: all };
    }
    case "set":
      return { plan: combine(node, input, second.plan), kept };
    case "top": {
      const rank = node.input.columns.length;
      const emitsRank = wanted.includes(rank);
      if (!emitsRank && node.limit === null && node.offset === 0) return first;
      const orderBy = node.orderBy.map((key) => ({ ...key, column: place(key.column) }));
      const plan = top(input, { ...node, partitionBy: node.partitionBy.map(place), orderBy, emitsRank });
      return { plan, kept: emitsRank ? [...kept, rank] : kept };
    }
    case "report":
      return { plan: { ...node, input }, kept: all };
    case "pattern": {
      const { partitionBy, values } = node.pattern;
      const pattern = {
        ...node.pattern,
        partitionBy: partitionBy.map(place),
        values: values.map((value) => matchValueOver(kept, value)),
      };
      return { plan: { ...node, input, pattern }, kept: all };
    }
  }
}

/**
 * Drops each column as early as no reader needs it. Whatever stores rows gets exactly the columns that it needs.
 * `narrowScan` takes the place of the projection above each scan.
 */
export function pruneColumns(
  roots: readonly LogicalNode[],
  narrowScan?: (scan: ScanNode, wanted: readonly number[]) => LogicalNode,
): LogicalNode[] {
  const wantedOf = wantedColumns(roots);
  const prune: (node: LogicalNode) => Pruned = memoize((node: LogicalNode): Pruned => {
    if (node.kind === "scan") return { plan: (narrowScan ?? pick)(node, wantedOf(node)), kept: wantedOf(node) };
    const needs = inputColumns(node, wantedOf(node));
    const storesRows = !["filter", "project", "aggregate"].includes(node.kind);
    const inputs = inputsOf(node).map((input, place) =>
      storesRows ? narrowed(prune(input), needs[place]) : prune(input),
    );
    const withClocks = mapInputs(
      node,
      (input) => input,
      (clock) => (clock.kind === "scan" && !narrowScan ? clock : prune(clock).plan),
    );
    return rebuild(withClocks as typeof node, wantedOf(node), inputs);
  });
  return roots.map((root) => prune(root).plan);
}
