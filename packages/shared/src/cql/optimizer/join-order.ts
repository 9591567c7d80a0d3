import { columnOf, conjunctsOf, equalityOf, indexesIn, renumber } from "../algebra/expressions.ts";
import { join, range } from "../algebra/nodes.ts";
import type { Expression } from "../expression.ts";
import { resolveCall } from "../functions/index.ts";
import type { JoinKey, JoinNode, LogicalNode } from "../plan.ts";

/** Inner joins as a chain of cross joins, and all their conditions. */
export interface OrderedJoins {
  /** Each is the left side of the next. */
  readonly joins: readonly JoinNode[];
  readonly conjuncts: readonly Expression[];
  /** Where each of the original columns now is. */
  readonly places: readonly number[];
}

function keyAsCondition({ left, right, nullsMatch }: JoinKey, node: JoinNode): Expression {
  const { columns, at } = node;
  const sides = [columnOf(columns, left, at), columnOf(columns, node.left.columns.length + right, at)];
  return nullsMatch
    ? resolveCall("not", [resolveCall("is distinct from", sides, at)], at)
    : resolveCall("=", sides, at);
}

/** As written, but an input that an equality ties to those before it goes first, and then one that any condition does. */
function chooseOrder(count: number, conjuncts: readonly Expression[], ownerOf: readonly number[]): number[] {
  const ownersOf = (expression: Expression): number[] => [
    ...new Set(indexesIn(expression).map((index) => ownerOf[index])),
  ];
  const links = conjuncts.map((conjunct) => ({
    owners: ownersOf(conjunct),
    sides: equalityOf(conjunct)?.sides.map(ownersOf),
  }));
  const order = new Set([0]);
  while (order.size < count) {
    const ties = range(count).map((input): number => (order.has(input) ? -1 : 0));
    for (const { owners, sides } of links) {
      const missing = owners.filter((owner) => !order.has(owner));
      if (missing.length !== 1 || owners.length === 1) continue;
      const isKey = sides?.some(
        (side, place) => side.join() === missing.join() && !sides[1 - place].includes(missing[0]),
      );
      ties[missing[0]] = Math.max(ties[missing[0]], isKey ? 2 : 1);
    }
    order.add(ties.indexOf(Math.max(...ties)));
  }
  return [...order];
}

/** Null unless the node joins three or more inputs. `above` is the conditions on its result. */
export function orderJoins(
  root: JoinNode,
  above: readonly Expression[],
  isClosed: (node: LogicalNode) => boolean,
): OrderedJoins | null {
  const inputs: { node: LogicalNode; from: number }[] = [];
  const conjuncts: Expression[] = [];
  const isOpen = (node: LogicalNode): boolean =>
    (node === root || !isClosed(node)) &&
    (node.kind === "filter" ? isOpen(node.input) : node.kind === "join" && node.type === "inner");
  const gather = (node: LogicalNode, from: number): void => {
    let own: Expression[] = [];
    if (node.kind === "filter" && isOpen(node)) {
      gather(node.input, from);
      own = conjunctsOf(node.predicate);
    } else if (node.kind === "join" && isOpen(node)) {
      gather(node.left, from);
      gather(node.right, from + node.left.columns.length);
      own = [...node.keys.map((key) => keyAsCondition(key, node)), ...conjunctsOf(node.condition)];
    } else inputs.push({ node, from });
    for (const conjunct of own) conjuncts.push(renumber(conjunct, (index) => index + from));
  };
  gather(root, 0);
  if (inputs.length < 3) return null;

  const all = conjuncts.concat(above);
  const ownerOf = inputs.flatMap(({ node }, owner) => node.columns.map(() => owner));
  const [first, ...others] = chooseOrder(inputs.length, all, ownerOf).map((owner) => inputs[owner]);
  const places: number[] = [];
  [first, ...others]
    .flatMap(({ node, from }) => range(node.columns.length, from))
    .forEach((index, place) => (places[index] = place));
  const joins: JoinNode[] = [];
  for (const { node: right } of others)
    joins.push(join("inner", { left: joins.at(-1) ?? first.node, right, at: root.at }));
  return { joins, conjuncts: all.map((conjunct) => renumber(conjunct, (index) => places[index])), places };
}
