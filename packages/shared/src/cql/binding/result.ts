import { columnOf } from "../algebra/expressions.ts";
import { distinct, pick, project, range, top } from "../algebra/nodes.ts";
import { signatureOf } from "../algebra/signature.ts";
import type { Expression } from "../expression.ts";
import type { LogicalNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { LimitSyntax, Syntax, SyntaxOf } from "../syntax/tree.ts";
import { bindExpression, type Place } from "./bind-expression.ts";
import type { Block } from "./block.ts";
import { comparableIn, rankingOf, sortKeyOf } from "./calls.ts";
import { checkedPlan } from "./limits.ts";
import { bindOutput, type Output, outputAliased, outputNamed, outputNumbered } from "./select-list.ts";

/** The clauses that may use the Select list's names. */
export class Result {
  private readonly ranks = new Map<Syntax, Expression>();
  private readonly values = new Map<Output, Expression>();

  constructor(
    private readonly block: Block,
    private readonly outputs: readonly Output[],
  ) {}

  place(clause: string, seesAliases = true): Place {
    const place = this.block.place(clause);
    const special = (syntax: Syntax): Expression | undefined => {
      const output = seesAliases ? outputAliased(syntax, this.outputs, this.block.scope) : undefined;
      return output ? this.valueOf(output, clause) : (this.ranks.get(syntax) ?? place.special?.(syntax));
    };
    return { ...place, special };
  }

  private valueOf(output: Output, clause: string): Expression {
    if (!this.values.has(output)) this.values.set(output, bindOutput(output, this.block, this.place(clause, false)));
    return this.values.get(output)!;
  }

  /** Ranks every row. The optimizer turns a later filter on the rank into a limit. */
  rank(call: SyntaxOf<"call">): void {
    const { block } = this;
    const { at } = call;
    const ranking = rankingOf(call);
    const bind = (values: readonly Syntax[]): number[] =>
      block.materialize(values.map((value) => comparableIn("Over", bindExpression(value, this.place("Over")))));
    const partitionBy = bind(call.over!.partitionBy);
    const orderBy = bind(call.over!.orderBy.map(({ value }) => value)).map((column, place) =>
      sortKeyOf(call.over!.orderBy[place], column),
    );
    block.plan = checkedPlan(
      top(block.plan, { partitionBy, orderBy, ranking, offset: 0, limit: null, emitsRank: true, at }),
      at,
    );
    this.ranks.set(call, columnOf(block.plan.columns, block.plan.columns.length - 1, at));
  }

  finish(isDistinct: boolean, limit: LimitSyntax | null): LogicalNode {
    const { block, outputs } = this;
    const values = outputs.map((output) => this.valueOf(output, "Select"));
    if (isDistinct) for (const value of values) comparableIn("Distinct", value);
    const orderBy = (limit?.orderBy ?? []).map((key) => {
      const output = outputNumbered(key.value, outputs) ?? outputNamed(key.value, outputs);
      const value = comparableIn(
        "Order By",
        output ? this.valueOf(output, "Select") : bindExpression(key.value, this.place("Order By")),
      );
      const column = values.findIndex((other) => signatureOf(other) === signatureOf(value));
      if (column < 0 && isDistinct) refuse("With Distinct, Order By can only use what is selected", key.value.at);
      return sortKeyOf(key, column < 0 ? values.push(value) - 1 : column);
    });
    const projected = project(
      block.plan,
      values,
      outputs.map(({ name }) => name),
      { from: outputs[0].at.from, to: outputs.at(-1)!.at.to },
    );
    const rows = isDistinct ? distinct(projected) : projected;
    if (limit === null) return rows;
    if (limit.withTies && (limit.offset > 0 || orderBy.length === 0))
      refuse("With Ties needs an Order By, and takes no Offset", limit.at);
    const ranking = limit.withTies ? "rank" : "row_number";
    const { offset, at } = limit;
    return pick(
      top(rows, { partitionBy: [], orderBy, ranking, offset, limit: limit.limit, emitsRank: false, at }),
      range(outputs.length),
    );
  }
}
