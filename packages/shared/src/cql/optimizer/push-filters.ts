import { conjunctsOf, indexesIn, readsTime, renumber, sizeOf, substitute } from "../algebra/expressions.ts";
import { ANY_VALUE, canFail, failureOf } from "../algebra/failure.ts";
import { memoize } from "../algebra/memoize.ts";
import { filter, pick } from "../algebra/nodes.ts";
import { unique } from "../algebra/signature.ts";
import { mapInputs } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import type { LogicalNode, ProjectNode, Window } from "../plan.ts";
import { placeConditions } from "./join-conditions.ts";
import { orderJoins } from "./join-order.ts";
import { limitRanks } from "./rank-limits.ts";

/*
 * Carries each conjunct of a filter as far down as it gives the same result. One that cannot fail may overtake any other.
 * One that can fail keeps its place after the others, and only goes where it meets no row that it wouldn't have met.
 */

const MAX_INLINED_SIZE = 100;

function readsOnly(conjunct: Expression, columns: readonly number[]): boolean {
  return !canFail(conjunct) && indexesIn(conjunct).every((index) => columns.includes(index));
}

/** Which elements a Rows or session window holds depends on the others of their partition. */
export function passesWindow(conjunct: Expression, window: Window): boolean {
  if ("partitionBy" in window) return readsOnly(conjunct, window.partitionBy);
  return !canFail(conjunct) || window.kind !== "slide" || window.rangeMs >= window.slide.lengthMs;
}

function passesProject(conjunct: Expression, { expressions }: ProjectNode): boolean {
  const computed = indexesIn(conjunct).flatMap((index) => (sizeOf(expressions[index]) > 1 ? [expressions[index]] : []));
  const size = computed.reduce((size, value) => size + sizeOf(value) * sizeOf(conjunct), 0);
  return size <= MAX_INLINED_SIZE && computed.every((value) => failureOf(value) < ANY_VALUE);
}

function split(
  conjuncts: readonly Expression[],
  passes: (conjunct: Expression) => boolean,
): [Expression[], Expression[]] {
  const [passing, staying]: Expression[][] = [[], []];
  for (const conjunct of conjuncts)
    (passes(conjunct) && (staying.length === 0 || !canFail(conjunct)) ? passing : staying).push(conjunct);
  return [passing, staying];
}

/** Nothing is pushed into a node that `isClosed`, which must hold for all that have several readers. */
export function pushFilters(roots: readonly LogicalNode[], isClosed: (node: LogicalNode) => boolean): LogicalNode[] {
  const alone = memoize((node: LogicalNode) => pushInto(node, []));
  const ordered = new WeakSet<LogicalNode>();

  function push(node: LogicalNode, conjuncts: readonly Expression[]): LogicalNode {
    return isClosed(node) ? filter(alone(node), unique(conjuncts)) : pushInto(node, conjuncts);
  }

  function through(
    node: LogicalNode,
    conjuncts: readonly Expression[],
    passes: (conjunct: Expression) => boolean,
    lower = (conjunct: Expression) => conjunct,
  ): LogicalNode {
    const [passing, staying] = split(conjuncts, passes);
    const lowered = passing.map(lower).flatMap(conjunctsOf);
    return filter(
      mapInputs(node, (input) => push(input, lowered), alone),
      unique(staying),
    );
  }

  function pushInto(node: LogicalNode, conjuncts: readonly Expression[]): LogicalNode {
    switch (node.kind) {
      case "filter":
        return push(node.input, [...conjunctsOf(node.predicate), ...conjuncts]);
      case "project":
        return through(
          node,
          conjuncts,
          (conjunct) => passesProject(conjunct, node),
          (conjunct) => substitute(conjunct, node.expressions),
        );
      case "window":
        return through(node, conjuncts, (conjunct) => passesWindow(conjunct, node.window));
      case "aggregate": {
        const keys = node.groupBy.map((_, index) => index);
        const passes = (conjunct: Expression): boolean => keys.length > 0 && readsOnly(conjunct, keys);
        return through(node, conjuncts, passes, (conjunct) => renumber(conjunct, (index) => node.groupBy[index]));
      }
      case "top": {
        const [limited, rest] = limitRanks(node, conjuncts);
        return through(limited, rest, (conjunct) => readsOnly(conjunct, node.partitionBy));
      }
      case "set":
      case "report":
        return through(node, conjuncts, (conjunct) => !canFail(conjunct) && !readsTime(conjunct));
      case "join": {
        const joins = ordered.has(node) ? null : orderJoins(node, conjuncts, isClosed);
        if (!joins) return placeConditions(node, conjuncts, push);
        for (const join of joins.joins) ordered.add(join);
        return pick(pushInto(joins.joins.at(-1)!, joins.conjuncts), joins.places);
      }
      case "mark":
        return placeConditions(node, conjuncts, push);
      default:
        return through(node, conjuncts, () => false);
    }
  }

  return roots.map((root) => alone(root));
}
