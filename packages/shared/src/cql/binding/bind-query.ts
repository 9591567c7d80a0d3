import { combine, namesOf, project, valuesOf } from "../algebra/nodes.ts";
import type { Expression } from "../expression.ts";
import { unify } from "../functions/index.ts";
import type { LogicalNode, Period } from "../plan.ts";
import { refuse } from "../refusal.ts";
import type { ClausesSyntax, LimitSyntax, QuerySyntax, StreamOperator, ViewSyntax } from "../syntax/tree.ts";
import type { Span } from "../types.ts";
import { bindLimit, bindSelect } from "./bind-select.ts";
import { asNested, checkUncorrelated, renamed } from "./bind-table.ts";
import { comparableIn } from "./calls.ts";
import { Catalog } from "./catalog.ts";
import type { Context } from "./context.ts";
import { checkedPlan, descend } from "./limits.ts";
import { checkUnique } from "./names.ts";
import { asRelation, report } from "./reports.ts";

export function bindQuery(query: QuerySyntax, context: Context): LogicalNode {
  return descend(query.at, () => checkedPlan(bindBody(query, null, null, context), query.at));
}

function bindBody(query: QuerySyntax, limit: LimitSyntax | null, every: Period | null, context: Context): LogicalNode {
  if (query.kind === "select") return streamed(bindSelect(query, limit, context), query.operator, every, query.at);
  if (limit) return bindLimit(asRelation(bindBody(query, null, every, context)), limit, context);
  switch (query.kind) {
    case "named":
      return asRelation(context.find(query.name).plan);
    case "stream":
      return streamed(asRelation(bindQuery(query.query, context)), query.operator, every, query.at);
    case "set":
      return bindSet(query, context);
    case "clauses":
      return bindClauses(query, context);
  }
}

function streamed(relation: LogicalNode, operator: StreamOperator | null, every: Period | null, at: Span): LogicalNode {
  return operator ? report(checkUncorrelated(relation, "Istream, Dstream or Rstream"), operator, at, every) : relation;
}

function bindClauses({ views, body, limit, every }: ClausesSyntax, context: Context): LogicalNode {
  if (every && !("operator" in body && body.operator === "rstream")) {
    refuse(
      "Every says when Rstream reports, but this query has no Rstream",
      every.at,
      "Write Select Rstream(…), or Rstream(…) around it.",
    );
  }
  checkUnique(
    views.map(({ name }) => name),
    "view",
  );
  return bindBody(body, limit, every?.period ?? null, withViews(views, context));
}

/** Each view sees those before it. */
function withViews(views: readonly ViewSyntax[], outer: Context): Context {
  const known = new Catalog();
  const context: Context = { ...outer, find: (name) => known.find(name) ?? outer.find(name) };
  for (const view of views) {
    const plan = asNested(renamed(bindQuery(view.query, context), view), view.query.at);
    known.add({ name: view.name.text, plan });
  }
  return context;
}

/** A literal counts as itself, so that NULL and numbers take after the other side. */
function unifiable(side: LogicalNode): Expression[] {
  return valuesOf(side).map((value, index) => {
    const computed = side.kind === "project" ? side.expressions[index] : value;
    return computed.kind === "literal" ? computed : value;
  });
}

function bindSet(query: QuerySyntax & { kind: "set" }, context: Context): LogicalNode {
  const sides = [query.left, query.right].map((side) => asRelation(bindQuery(side, context)));
  const word = query.operator[0].toUpperCase() + query.operator.slice(1);
  const [left, right] = sides.map(unifiable);
  if (left.length !== right.length) {
    refuse(
      `The sides of ${word} have ${left.length} and ${right.length} columns`,
      query.at,
      "Select as many on each side.",
    );
  }
  const pairs = left.map((value, index) => unify([value, right[index]], `Column ${index + 1} of ${word}`, query.at));
  if (query.operator !== "union" || !query.all)
    for (const [value] of pairs) comparableIn(word, { ...value, at: query.at });
  const [first, second] = sides.map((side, place) => {
    const values = pairs.map((pair) => pair[place]);
    return values.every(({ kind }) => kind === "column") ? side : project(side, values, namesOf(side));
  });
  return combine(query, first, second);
}
