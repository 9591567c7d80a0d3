import { columnOf, partsOf, readsTime, rewrite } from "../algebra/expressions.ts";
import { canFail } from "../algebra/failure.ts";
import { memoize } from "../algebra/memoize.ts";
import { extend, filter, namesOf, project } from "../algebra/nodes.ts";
import { peel, type Peeled } from "../algebra/peel.ts";
import { signatureOf } from "../algebra/signature.ts";
import { mapInputs, nodesOf } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import type { LogicalNode, WindowNode } from "../plan.ts";
import { passesWindow } from "./push-filters.ts";

/** A window, with the filters and projections between it and its stream. */
interface Shape extends Peeled {
  readonly node: WindowNode;
  /** Equal for windows of the same extent over the same stream. */
  readonly family: string;
}

function shapeOf(node: WindowNode): Shape {
  const peeled = peel(
    node.input,
    (part) => part.kind === "filter" || (part.kind === "project" && !part.expressions.some(canFail)),
  );
  const partitionBy =
    "partitionBy" in node.window ? node.window.partitionBy.map((index) => signatureOf(peeled.values[index])) : [];
  return { ...peeled, node, family: JSON.stringify([signatureOf(peeled.input), { ...node.window, partitionBy }]) };
}

/** The wanted window as a filter and a projection over the offered one, if that holds all that it needs. */
function readFrom(offered: Shape, wanted: Shape): LogicalNode | null {
  const [applied, asked] = [offered, wanted].map(
    ({ conjuncts }) => new Set(conjuncts.map((conjunct) => signatureOf(conjunct))),
  );
  if (offered.family !== wanted.family || [...applied].some((signature) => !asked.has(signature))) return null;
  const places = new Map(offered.values.map((value, index) => [signatureOf(value), index]));
  const isAvailable = (part: Expression): boolean =>
    places.has(signatureOf(part)) ||
    (part.kind !== "column" && part.kind !== "time" && partsOf(part).every(isAvailable));
  const overOffered = (expression: Expression): Expression =>
    rewrite(expression, (part) => {
      const index = places.get(signatureOf(part));
      return index === undefined ? undefined : columnOf(offered.node.columns, index, part.at);
    });

  const missing = wanted.conjuncts.filter((conjunct) => !applied.has(signatureOf(conjunct)));
  if (![...missing, ...wanted.values].every(isAvailable)) return null;
  const conjuncts = missing.map(overOffered);
  if (!conjuncts.every((conjunct) => passesWindow(conjunct, offered.node.window))) return null;
  return project(filter(offered.node, conjuncts), wanted.values.map(overOffered), namesOf(wanted.node));
}

/** The same window over the whole stream. */
function widest({ node, input, conjuncts, values }: Shape): Shape {
  const time: Expression = { kind: "time", type: { kind: "int", nullable: false }, at: node.at };
  const keys = "partitionBy" in node.window ? node.window.partitionBy.map((index) => values[index]) : [];
  const [stream, places] = extend(input, [...keys, ...([...conjuncts, ...values].some(readsTime) ? [time] : [])]);
  const window =
    "partitionBy" in node.window ? { ...node.window, partitionBy: places.slice(0, keys.length) } : node.window;
  return shapeOf({ ...node, input: stream, window, columns: stream.columns });
}

/**
 * Reads from a running query's window where that holds all that is needed. Where it was narrowed too far, the new query
 * gets a window over the whole stream, which every later one can share.
 */
export function reuseWindows(roots: readonly LogicalNode[], running: readonly LogicalNode[]): LogicalNode[] {
  const isBounded = (node: LogicalNode): node is WindowNode =>
    node.kind === "window" && node.window.kind !== "unbounded";
  const offers = nodesOf(running).filter(isBounded).map(shapeOf);
  const visit: (node: LogicalNode) => LogicalNode = memoize((original: LogicalNode): LogicalNode => {
    const node = mapInputs(original, visit);
    if (!isBounded(node) || offers.some((offer) => signatureOf(offer.node) === signatureOf(node))) return node;
    const wanted = shapeOf(node);
    const family = offers.filter((offer) => offer.family === wanted.family);
    if (family.length === 0) return node;
    return (
      [...family, widest(wanted)].reduce<LogicalNode | null>(
        (found, offer) => found ?? readFrom(offer, wanted),
        null,
      ) ?? node
    );
  });
  return roots.map((root) => visit(root));
}
