import { columnOf, conjunction } from "../algebra/expressions.ts";
import { distinct, filter, join, pick, project, range, valuesOf } from "../algebra/nodes.ts";
import type { Expression } from "../expression.ts";
import { booleanLiteral, resolveCall, sameShape } from "../functions/index.ts";
import type { JoinKey, JoinNode, LogicalNode } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { FromSyntax, JoinSyntax, Name } from "../syntax/tree.ts";
import { bindCondition } from "./bind-expression.ts";
import { bindTable } from "./bind-table.ts";
import { Block } from "./block.ts";
import { hasSubquery } from "./calls.ts";
import type { Context } from "./context.ts";
import { type Field, type Fields, fieldsOf, findField } from "./fields.ts";
import { checkedPlan, descend } from "./limits.ts";
import { checkUnique, refuseUnknown, sameName } from "./names.ts";
import { lateralSide } from "./subqueries.ts";

const MAX_JOINED = 100;

export function bindFrom(from: FromSyntax, readsTime: boolean, context: Context): Block {
  if (from.kind === "table") return bindTable(from, readsTime, context);
  const { type, on, at } = from;
  const left = descend(at, () => bindFrom(from.left, readsTime, context));
  const isLateral = from.right.kind === "table" && from.right.isLateral;
  if (isLateral && type !== "inner" && type !== "left") refuse("Lateral cannot follow Right Join or Full Join", at);
  const right = bindFrom(from.right, readsTime, isLateral ? left.inner() : context);
  const [rightPlan, keys] = lateralSide(left, right.plan);
  const pairs = join("inner", { left: left.plan, right: rightPlan, keys, at });
  const shifted = shift(right.scope, left.plan.columns.length);
  const block = new Block(context, bothScopes(left.scope, shifted, from), checkedPlan(pairs, at));

  const merged = usingPairs(from, left.scope, shifted);
  const value = (field: Field): Expression => columnOf(pairs.columns, field.column, at);
  const equalities = merged.map((pair) => resolveCall("=", pair.map(value), at));
  const place = block.place("On");
  if (type === "inner") {
    if (on) block.keep(on, place);
    else block.plan = filter(pairs, equalities);
  } else if (on && hasSubquery(on)) {
    block.keep(on, place);
    block.plan = joinThrough(type, pairs, block.plan);
  } else {
    block.plan = join(type, { ...pairs, condition: on ? bindCondition(on, place) : conjunction(equalities) });
  }
  return merged.length === 0 ? block : withMerged(block, merged, type);
}

function shift({ fields, tables }: Fields, width: number): Fields {
  return {
    fields: fields.map((field) => ({ ...field, column: field.column + width })),
    tables: tables.map((table) => ({
      ...table,
      timeColumn: table.timeColumn === null ? null : table.timeColumn + width,
    })),
  };
}

function bothScopes(left: Fields, right: Fields, from: JoinSyntax): Fields {
  const twice = right.tables.find(
    ({ name }) => name !== null && left.tables.some((other) => sameName(other.name ?? "", name)),
  );
  if (twice) refuse(`${twice.name} is in From twice`, from.right.at, `Give each an alias, as in ${twice.name} As A.`);
  if (left.tables.length + right.tables.length > MAX_JOINED) {
    refuse(`This From joins more than ${MAX_JOINED} streams and tables, which is the limit`, from.right.at);
  }
  return { fields: [...left.fields, ...right.fields], tables: [...left.tables, ...right.tables] };
}

/** The columns that Using or Natural equates. */
function usingPairs({ using, at }: JoinSyntax, left: Fields, right: Fields): Field[][] {
  const common = (): Name[] => {
    const shared = fieldsOf(left, null).filter(({ name }) =>
      fieldsOf(right, null).some((other) => sameName(other.name, name)),
    );
    return shared.map(({ name }) => ({ text: name, isQuoted: false, at }));
  };
  const names = using === "natural" ? common() : (using ?? []);
  checkUnique(names, "join column");
  return names.map((name) =>
    [left, right].map((side) => {
      const what = `column on the ${side === left ? "left" : "right"} of this join`;
      return (
        findField(side, null, name) ??
        refuseUnknown(
          what,
          name,
          side.fields.map((field) => field.name),
        )
      );
    }),
  );
}

/** Each pair becomes one column, and these come first. */
function withMerged(block: Block, pairs: readonly Field[][], type: JoinNode["type"]): Block {
  const values = pairs.map((pair) => {
    const [left, right] = pair.map(({ column }) => columnOf(block.plan.columns, column, block.plan.at));
    if (type === "full" || !sameShape(left.type, right.type)) return resolveCall("coalesce", [left, right], left.at);
    return type === "right" ? right : left;
  });
  const merged = block
    .materialize(values)
    .map((column, place) => ({ name: pairs[place][0].name, table: null, column, needsTable: false }));
  const paired = new Set(pairs.flat());
  const others = block.scope.fields.map((field) => (paired.has(field) ? { ...field, needsTable: true } : field));
  return new Block(block.context, { ...block.scope, fields: [...merged, ...others] }, block.plan);
}

/**
 * An outer join whose condition has a subquery, which needs the pairs as rows. `matched` is the pairs that satisfy it.
 * Each right row is joined with the distinct left rows that it matches, and the left side is then joined with those.
 */
function joinThrough(type: JoinNode["type"], pairs: JoinNode, matched: LogicalNode): LogicalNode {
  const { left, right, at } = pairs;
  const [leftWidth, rightWidth] = [left.columns.length, right.columns.length];
  const sameRow = (width: number, from: number): JoinKey[] =>
    range(width).map((index) => ({ left: index, right: from + index, nullsMatch: true }));
  const matches = distinct(pick(matched, range(leftWidth + rightWidth)));
  const flagged = project(matches, [...valuesOf(matches), booleanLiteral(true, at)]);
  const partners = join(type === "left" ? "inner" : "left", {
    left: right,
    right: flagged,
    keys: sameRow(rightWidth, leftWidth),
    at,
  });
  const columns = [...left.columns, ...partners.columns];
  const condition = columnOf(columns, columns.length - 1, at);
  return pick(
    join(type, { left, right: partners, keys: sameRow(leftWidth, rightWidth), condition, at }),
    range(leftWidth + rightWidth),
  );
}
