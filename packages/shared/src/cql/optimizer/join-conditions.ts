import { conjunction, conjunctsOf, equalityOf, indexesIn, renumber } from "../algebra/expressions.ts";
import { ANY_VALUE, canFail, failureOf } from "../algebra/failure.ts";
import { extend, filter, join, mark, pick, range } from "../algebra/nodes.ts";
import { signatureOf, unique } from "../algebra/signature.ts";
import type { Expression } from "../expression.ts";
import type { JoinNode, LogicalNode, MarkNode } from "../plan.ts";

/*
 * Gives each conjunct at a join its place: in one side, in the keys, in the condition, or above.
 *
 * A key is computed for every row of its side, and a row on which that fails is lost. So an equality that can fail is
 * a key only where the join has no other. If it can fail on ordinary values, it must also come first but for conditions
 * on that same side, and the side must not be one whose rows survive without a match.
 */

type Side = "left" | "right";
type Push = (node: LogicalNode, conjuncts: readonly Expression[]) => LogicalNode;

function sideOf(expression: Expression, width: number): Side | null {
  const indexes = indexesIn(expression);
  return indexes.every((index) => index < width) ? "left" : indexes.every((index) => index >= width) ? "right" : null;
}

/** Whether these columns meet at an inner join within the node. */
function meetWithin(node: LogicalNode, indexes: readonly number[]): boolean {
  if (node.kind !== "join" || node.type !== "inner") return false;
  const width = node.left.columns.length;
  if (indexes.every((index) => index < width)) return meetWithin(node.left, indexes);
  return (
    indexes.some((index) => index < width) ||
    meetWithin(
      node.right,
      indexes.map((index) => index - width),
    )
  );
}

/** `(k And a) Or (k And b)` is `k And (a Or b)`, and `k` may be a key. */
function factored(conjunct: Expression): Expression[] {
  if (conjunct.kind !== "or") return [conjunct];
  const branches = conjunct.args.map(conjunctsOf);
  const isIn = (parts: readonly Expression[], part: Expression): boolean =>
    parts.some((other) => signatureOf(other) === signatureOf(part));
  const common = branches[0].filter((part) => !canFail(part) && branches.every((branch) => isIn(branch, part)));
  const args = branches.map((branch) => conjunction(branch.filter((part) => !isIn(common, part))));
  return args.every((arg) => arg !== null) ? [...common, { ...conjunct, args }] : common;
}

export function placeConditions(node: JoinNode | MarkNode, above: readonly Expression[], push: Push): LogicalNode {
  const type = node.kind === "mark" ? "left" : node.type;
  const [width, rightWidth] = [node.left.columns.length, node.right.columns.length];
  const survives = (side: Side): boolean => type === side || type === "full";
  const within = (side: Side, part: Expression): Expression =>
    side === "left" ? part : renumber(part, (index) => index - width);
  const pushed: Record<Side, Expression[]> = { left: [], right: [] };
  const remaining: { conjunct: Expression; mayFailOn: readonly Side[] }[] = [];

  const own = [...conjunctsOf(node.condition), ...(type === "inner" ? above : [])];
  for (const conjunct of unique(own.flatMap(factored))) {
    const isFirstOn = (side: Side): boolean =>
      node.keys.length + remaining.length + pushed[side === "left" ? "right" : "left"].length === 0;
    const mayFailOn = (["left", "right"] as const).filter((side) => !survives(side) && isFirstOn(side));
    const side = sideOf(conjunct, width);
    const isDeeperKey = (side: Side): boolean =>
      (failureOf(conjunct) < ANY_VALUE || mayFailOn.includes(side)) &&
      equalityOf(conjunct) !== null &&
      meetWithin(node[side], indexesIn(within(side, conjunct)));
    if (side && !survives(side) && (!canFail(conjunct) || isDeeperKey(side))) pushed[side].push(within(side, conjunct));
    else remaining.push({ conjunct, mayFailOn });
  }
  const staying = (type === "inner" ? [] : above).filter((conjunct) => {
    const side = canFail(conjunct) ? null : sideOf(conjunct, width);
    if (side === type) pushed[type].push(within(type, conjunct));
    return side !== type;
  });

  const candidates = remaining.flatMap(({ conjunct, mayFailOn }) => {
    const equality = equalityOf(conjunct);
    const [left, right] = (["left", "right"] as const).map((side) =>
      equality?.sides.find(
        (value) =>
          indexesIn(value).length > 0 &&
          sideOf(value, width) === side &&
          (failureOf(value) < ANY_VALUE || mayFailOn.includes(side)),
      ),
    );
    return equality && left && right
      ? [{ conjunct, left, right: within("right", right), nullsMatch: equality.nullsMatch }]
      : [];
  });
  const safe = candidates.filter(({ conjunct }) => !canFail(conjunct));
  const chosen = safe.length + node.keys.length > 0 ? safe : candidates;

  const [left, leftKeys] = extend(
    push(node.left, pushed.left),
    chosen.map((key) => key.left),
  );
  const [right, rightKeys] = extend(
    push(node.right, pushed.right),
    chosen.map((key) => key.right),
  );
  const keys = [
    ...node.keys,
    ...chosen.map(({ nullsMatch }, place) => ({ left: leftKeys[place], right: rightKeys[place], nullsMatch })),
  ];
  const rest = remaining.flatMap(({ conjunct }) => (chosen.some((key) => key.conjunct === conjunct) ? [] : [conjunct]));
  const condition = conjunction(
    rest.map((conjunct) =>
      renumber(conjunct, (index) => (index < width ? index : index - width + left.columns.length)),
    ),
  );
  const sides = { left, right, keys, condition, at: node.at };
  const joined = node.kind === "mark" ? mark(node.test, sides) : join(node.type, sides);
  return filter(
    pick(joined, [...range(width), ...range(node.kind === "mark" ? 1 : rightWidth, left.columns.length)]),
    staying,
  );
}
