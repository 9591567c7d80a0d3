import type { LogicalNode } from "../plan.ts";
import type { LimitSyntax, SelectSyntax, Syntax, SyntaxOf } from "../syntax/tree.ts";
import { bindExpression } from "./bind-expression.ts";
import { bindFrom } from "./bind-from.ts";
import { Block } from "./block.ts";
import { aggregateOf, findParts } from "./calls.ts";
import type { Context } from "./context.ts";
import { isTimeCall } from "./fields.ts";
import { GroupedBlock, type GroupKey } from "./grouped-block.ts";
import { Result } from "./result.ts";
import { bindOutput, type Output, outputAliased, outputNumbered, outputsOf } from "./select-list.ts";

/** Binds the clauses in the order in which they take effect: From, Where, Group By, Having, Over, Qualify, Select, Limit. */
export function bindSelect(select: SelectSyntax, limit: LimitSyntax | null, context: Context): LogicalNode {
  let block = bindFrom(
    select.from,
    select.readsTime || (limit?.orderBy ?? []).some(({ value }) => hasTimeCall(value)),
    context,
  );
  if (select.where) block.keep(select.where, block.place("Where"));

  const outputs = outputsOf(select.items, block.scope);
  const sorted = (limit?.orderBy ?? []).map(({ value }) => value);
  const users = [...outputs.map(({ syntax }) => syntax), select.qualify, ...sorted];
  if (select.groupBy || select.having || findParts(users, (part) => aggregateOf(part) !== undefined).length > 0) {
    const keys = (select.groupBy ?? []).map((key) => bindGroupKey(key, outputs, block));
    block = new GroupedBlock(block, keys, [...users, select.having], select.at);
  }
  const result = new Result(block, outputs);
  if (select.having) block.keep(select.having, result.place("Having"));
  for (const call of findParts(users, (part) => part.kind === "call" && part.over !== null))
    result.rank(call as SyntaxOf<"call">);
  if (select.qualify) block.keep(select.qualify, result.place("Qualify"));
  return result.finish(select.distinct, limit);
}

function hasTimeCall(syntax: Syntax): boolean {
  return findParts([syntax], isTimeCall).length > 0;
}

/** Order By and Limit over a query that is no single Select. */
export function bindLimit(plan: LogicalNode, limit: LimitSyntax, context: Context): LogicalNode {
  const fields = plan.columns.map(({ name }, column) => ({ name, table: null, column, needsTable: false }));
  const block = new Block(context, { fields, tables: [] }, plan);
  return new Result(block, outputsOf([{ kind: "star", table: null, at: limit.at }], block.scope)).finish(false, limit);
}

function bindGroupKey(key: Syntax, outputs: readonly Output[], block: Block): GroupKey {
  const output = outputNumbered(key, outputs) ?? outputAliased(key, outputs, block.scope);
  const place = block.place("Group By");
  return output
    ? { value: bindOutput(output, block, place), syntax: output.syntax }
    : { value: bindExpression(key, place), syntax: key };
}
