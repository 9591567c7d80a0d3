import { type ColumnExpression, conjunctsOf, equalityOf, readsOf, renumber } from "../algebra/expressions.ts";
import { canFail } from "../algebra/failure.ts";
import { memoize } from "../algebra/memoize.ts";
import {
  aggregate,
  combine,
  distinct,
  filter,
  join,
  mark,
  namesOf,
  pick,
  project,
  range,
  top,
  valuesOf,
} from "../algebra/nodes.ts";
import { expressionsOf, nodesOf } from "../algebra/walk.ts";
import type { Expression } from "../expression.ts";
import { booleanLiteral, resolveCall } from "../functions/index.ts";
import { type AggregateNode, inputsOf, type JoinKey, type JoinNode, type LogicalNode, type MarkNode } from "../plan.ts";
import { outerIndexOf, parametersOf, placeParameters } from "./parameters.ts";

/*
 * Turns a correlated subquery into one relation that holds its result for every value of its parameters.
 *
 * The "domain" is the distinct values that the outer rows give the parameters. `lift` rewrites each node to carry them
 * as its last columns: a node that reads none is joined with the domain, an aggregate or a ranking also groups by them,
 * and a join also matches on them. The outer query then joins the result on those columns.
 *
 * Where a filter equates every parameter with a value of its own row, that value stands in, and the domain isn't
 * needed. This also yields rows for values that no outer row has, so it is done only if no expression could fail on them.
 */
export class Decorrelation {
  private readonly parameters: readonly ColumnExpression[];
  private readonly domain: LogicalNode;
  private readonly needsDomain: boolean;

  constructor(
    private readonly outer: LogicalNode,
    subquery: LogicalNode,
    private readonly level: number,
  ) {
    this.parameters = parametersOf(subquery, level);
    this.domain = distinct(pick(outer, this.parameters.map(outerIndexOf)));
    const correlated = nodesOf([subquery], inputsOf).filter((node) => this.isCorrelated(node));
    this.needsDomain = correlated.flatMap(expressionsOf).some(canFail);
  }

  /** For joining the outer rows with a lifted node. */
  keysTo(lifted: LogicalNode): JoinKey[] {
    return this.keysBetween(this.outer, lifted, this.parameters.map(outerIndexOf));
  }

  readonly lift: (node: LogicalNode) => LogicalNode = memoize((node: LogicalNode): LogicalNode => {
    if (!this.isCorrelated(node)) return join("inner", { left: node, right: this.domain, at: node.at });
    switch (node.kind) {
      case "filter": {
        const conjuncts = conjunctsOf(node.predicate);
        const [input, rest] = this.equated(node.input, conjuncts) ?? [this.lift(node.input), conjuncts];
        return filter(
          input,
          rest.map((conjunct) => this.placed(conjunct, node.input.columns.length)),
        );
      }
      case "project": {
        const input = this.lift(node.input);
        const width = node.input.columns.length;
        const values = [...node.expressions.map((value) => this.placed(value, width)), ...valuesOf(input).slice(width)];
        return project(input, values, namesOf(node), node.at);
      }
      case "join":
      case "mark":
        return this.liftJoin(node);
      case "aggregate":
        return node.groupBy.length > 0 ? this.liftGroups(node) : this.liftTotal(node);
      case "set":
        return combine(node, this.lift(node.left), this.lift(node.right));
      case "top": {
        const input = this.lift(node.input);
        const ranked = top(input, { ...node, partitionBy: [...node.partitionBy, ...this.carriedBy(input)] });
        return this.movedLast(ranked, node.input.columns.length);
      }
      default:
        throw new Error(`A ${node.kind} node cannot be correlated`);
    }
  });

  /** An aggregate that has no row for a value of the parameters that finds no rows. */
  liftGroups(node: AggregateNode): LogicalNode {
    const input = this.lift(node.input);
    const grouped = aggregate(input, [...node.groupBy, ...this.carriedBy(input)], node.aggregations, node.at);
    return this.movedLast(grouped, node.groupBy.length);
  }

  /** Without Group By each value of the domain has a row, if need be from padding that no aggregate counts. */
  private liftTotal(node: AggregateNode): LogicalNode {
    const lifted = this.lift(node.input);
    const count = this.parameters.length;
    const right = project(lifted, [booleanLiteral(true, node.at), ...valuesOf(lifted)], ["*"]);
    const padded = join("left", { left: this.domain, right, keys: this.keysBetween(this.domain, right), at: node.at });
    const aggregations = node.aggregations.map((aggregation) => ({
      ...aggregation,
      argument: aggregation.argument === null ? count : count + 1 + aggregation.argument,
      filter: aggregation.filter === null ? null : count + 1 + aggregation.filter,
    }));
    return this.movedLast(aggregate(padded, range(count), aggregations, node.at), 0);
  }

  /** A side whose rows survive without a match must carry the parameters. The other needs them only if it reads them. */
  private liftJoin(node: JoinNode | MarkNode): LogicalNode {
    const type = node.kind === "mark" ? "left" : node.type;
    const liftsRight = type === "right" || type === "full" || this.isCorrelated(node.right);
    const liftsLeft = type === "left" || type === "full" || this.isCorrelated(node.left) || !liftsRight;
    const left = liftsLeft ? this.lift(node.left) : node.left;
    const right = liftsRight ? this.lift(node.right) : node.right;
    const [leftWidth, rightWidth, rightStart] = [
      node.left.columns.length,
      node.right.columns.length,
      left.columns.length,
    ];
    const moved =
      node.condition &&
      renumber(node.condition, (index) => (index < leftWidth ? index : index - leftWidth + rightStart));
    const condition = moved && this.placed(moved, liftsLeft ? leftWidth : rightStart + rightWidth);
    const keys = [...node.keys, ...(liftsLeft && liftsRight ? this.keysBetween(left, right) : [])];
    const sides = { left, right, keys, condition, at: node.at };
    if (node.kind === "mark") return this.movedLast(mark(node.test, sides), leftWidth);

    const joined = join(type, sides);
    const values = valuesOf(joined);
    const carried = this.parameters.map((_, place) => {
      const [ofLeft, ofRight] = [values[leftWidth + place], values[rightStart + rightWidth + place]];
      if (type === "full") return resolveCall("coalesce", [ofLeft, ofRight], node.at);
      return liftsLeft && type !== "right" ? ofLeft : ofRight;
    });
    return project(joined, [
      ...values.slice(0, leftWidth),
      ...values.slice(rightStart, rightStart + rightWidth),
      ...carried,
    ]);
  }

  /** The input with each parameter's stand-in, and the conjuncts that are left to test. */
  private equated(input: LogicalNode, conjuncts: readonly Expression[]): [LogicalNode, Expression[]] | null {
    if (this.needsDomain || this.isCorrelated(input)) return null;
    const rest = [...conjuncts];
    const values = valuesOf(input);
    for (const parameter of this.parameters) {
      const isParameter = (side: Expression): boolean => side.kind === "column" && side.index === parameter.index;
      const isOwn = (side: Expression): boolean => readsOf(side).every(({ index }) => index >= 0);
      const place = rest.findIndex((conjunct) =>
        [isParameter, isOwn].every((test) => equalityOf(conjunct)?.sides.some(test)),
      );
      if (place < 0) return null;
      const { sides, nullsMatch } = equalityOf(rest[place])!;
      const value = sides.find(isOwn)!;
      const isKnown = resolveCall("not", [resolveCall("is null", [value], value.at)], value.at);
      rest.splice(place, 1, ...(nullsMatch || !value.type.nullable ? [] : [isKnown]));
      values.push(value);
    }
    return [project(input, values), rest];
  }

  private isCorrelated(node: LogicalNode): boolean {
    return parametersOf(node, this.level).length > 0;
  }

  private placed(expression: Expression, first: number): Expression {
    return placeParameters(
      expression,
      this.level,
      ({ index }) => first + this.parameters.findIndex((other) => other.index === index),
    );
  }

  private carriedBy(lifted: LogicalNode): number[] {
    return range(this.parameters.length, lifted.columns.length - this.parameters.length);
  }

  private keysBetween(left: LogicalNode, right: LogicalNode, ofLeft = this.carriedBy(left)): JoinKey[] {
    return this.carriedBy(right).map((index, place) => ({
      left: ofLeft[place],
      right: index,
      nullsMatch: left.columns[ofLeft[place]].type.nullable && right.columns[index].type.nullable,
    }));
  }

  private movedLast(node: LogicalNode, first: number): LogicalNode {
    const order = range(node.columns.length);
    order.push(...order.splice(first, this.parameters.length));
    return pick(node, order);
  }
}
