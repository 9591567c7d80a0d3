import { columnOf, indexesIn } from "../algebra/expressions.ts";
import { canFail } from "../algebra/failure.ts";
import { aggregate } from "../algebra/nodes.ts";
import { signatureOf, unique } from "../algebra/signature.ts";
import type { Expression } from "../expression.ts";
import { caseOf } from "../functions/index.ts";
import type { Aggregation, LogicalNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { Syntax, SyntaxOf } from "../syntax/tree.ts";
import type { Span } from "../types.ts";
import { bindCondition, bindExpression } from "./bind-expression.ts";
import { Block } from "./block.ts";
import { aggregateOf, argumentOf, comparableIn, findParts } from "./calls.ts";
import { findColumn, isTimeCall } from "./fields.ts";

/** A Group By expression, and its text if it has one. */
export interface GroupKey {
  readonly value: Expression;
  readonly syntax: Syntax | null;
}

function bindOperands(input: Block, call: SyntaxOf<"call">): [argument: Expression | null, filter: Expression | null] {
  const place = input.place("an aggregate");
  const written = argumentOf(call);
  if (call.star?.table)
    refuse(
      `${call.name.text}(${call.star.table.text}.*) is not supported`,
      call.at,
      "Write * alone, or name a column.",
    );
  const filter = call.filter && bindCondition(call.filter, place);
  if (written === null) return [null, filter];
  const argument = bindExpression(written, place);
  const reads = indexesIn(argument);
  if (reads.length > 0 && reads.every((index) => index < 0)) {
    refuse(
      "An aggregate of an outer query's columns is not supported in a subquery",
      call.at,
      "Compute it in a subquery in From.",
    );
  }
  if (call.distinct) comparableIn("Distinct", argument);
  return [filter && canFail(argument) ? caseOf([{ when: filter, then: argument }], null, call.at) : argument, filter];
}

/** The rows of a Select after Group By. Only its keys and aggregates can be read. */
export class GroupedBlock extends Block {
  /** By a key's signature over the input. */
  private readonly keyColumns: Map<string, number>;
  private readonly writtenColumns = new Map<Syntax, number>();
  private readonly hasComputedKeys: boolean;

  /** `users` is every expression that will be bound over the groups. */
  constructor(
    private readonly input: Block,
    keys: readonly GroupKey[],
    users: readonly (Syntax | null)[],
    at: Span,
  ) {
    super(input.context, input.scope, input.plan);
    const groups = unique(keys.map(({ value }) => comparableIn("Group By", value)));
    this.keyColumns = new Map(groups.map((value, column) => [signatureOf(value), column]));
    this.hasComputedKeys = groups.some(({ kind }) => kind !== "column");
    for (const { value, syntax } of keys) {
      if (syntax) this.writtenColumns.set(syntax, this.keyColumns.get(signatureOf(value))!);
    }
    this.plan = this.group(
      groups,
      findParts(users, (part) => aggregateOf(part) !== undefined) as SyntaxOf<"call">[],
      at,
    );
  }

  private group(groups: readonly Expression[], calls: readonly SyntaxOf<"call">[], at: Span): LogicalNode {
    const operands = calls.map((call) => bindOperands(this.input, call));
    const values = unique([...groups, ...operands.flat().filter((operand) => operand !== null)]);
    const places = new Map(this.input.materialize(values).map((place, index) => [signatureOf(values[index]), place]));
    const placeOf = (value: Expression | null): number | null => value && places.get(signatureOf(value))!;

    const aggregations: Aggregation[] = [];
    const columns = new Map<string, number>();
    calls.forEach((call, index) => {
      const [argument, filter] = operands[index].map(placeOf);
      const aggregation = { function: aggregateOf(call)!, argument, distinct: call.distinct, filter };
      const key = JSON.stringify(aggregation);
      if (!columns.has(key)) columns.set(key, groups.length + aggregations.push({ ...aggregation, at: call.at }) - 1);
      this.writtenColumns.set(call, columns.get(key)!);
    });
    if (groups.length + aggregations.length === 0)
      aggregations.push({ function: "count", argument: null, distinct: false, filter: null, at });
    return aggregate(
      this.input.plan,
      groups.map((value) => placeOf(value)!),
      aggregations,
      at,
    );
  }

  override valueOf(column: number, at: Span, name: string): Expression {
    const key = this.keyColumns.get(signatureOf(this.input.valueOf(column, at, name)));
    if (key !== undefined) return columnOf(this.plan.columns, key, at);
    return refuse(
      `${name} is neither in Group By nor inside an aggregate`,
      at,
      `Add it to Group By, or write Max(${name}).`,
    );
  }

  protected override computed(syntax: Syntax): Expression | undefined {
    if (syntax.kind === "call" && syntax.semantics) return undefined;
    const column = this.writtenColumns.get(syntax) ?? this.equalKey(syntax);
    return column === undefined ? undefined : columnOf(this.plan.columns, column, syntax.at);
  }

  private equalKey(syntax: Syntax): number | undefined {
    if (!this.hasComputedKeys || syntax.args.length === 0 || syntax.kind === "row") return undefined;
    const isForeign = (part: Syntax): boolean => {
      if (part.kind === "name") return !part.table && findColumn(this.scope, part) === null;
      return "query" in part || (part.kind === "call" && (part.over !== null || aggregateOf(part) !== undefined));
    };
    const operands = (part: Syntax): boolean => isTimeCall(part) || isForeign(part);
    if (findParts([syntax], operands).some(isForeign)) return undefined;
    return this.keyColumns.get(signatureOf(bindExpression(syntax, this.input.place("Group By"))));
  }
}
