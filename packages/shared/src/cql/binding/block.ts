import { columnOf, conjunctsOf } from "../algebra/expressions.ts";
import { canFail } from "../algebra/failure.ts";
import { extend, filter } from "../algebra/nodes.ts";
import type { Expression } from "../expression.ts";
import type { LogicalNode } from "../plan.ts";
import type { Syntax } from "../syntax/tree.ts";
import type { Span } from "../types.ts";
import { bindCondition, type Place } from "./bind-expression.ts";
import { hasSubquery } from "./calls.ts";
import type { Context } from "./context.ts";
import { type Fields, findColumn, type Reference, refuseReference } from "./fields.ts";
import { checkedPlan } from "./limits.ts";
import { asParameter } from "./parameters.ts";
import { asRelation } from "./reports.ts";
import { bindAny, bindExists, bindScalar, type Rows } from "./subqueries.ts";

/** The rows of one Select as its clauses work on them, and what names mean there. */
export class Block implements Rows {
  readonly level: number;

  constructor(
    readonly context: Context,
    readonly scope: Fields,
    public plan: LogicalNode,
  ) {
    this.level = context.level;
  }

  /** A column of From. */
  valueOf(column: number, at: Span, _name: string): Expression {
    return columnOf(this.plan.columns, column, at);
  }

  /** The value of a part of an expression that is already a column. */
  protected computed(_syntax: Syntax): Expression | undefined {
    return undefined;
  }

  private find(reference: Reference): Expression | null {
    const column = findColumn(this.scope, reference);
    if (column === null) return this.context.outer(reference);
    return this.valueOf(column, reference.at, reference.kind === "name" ? reference.name.text : "Ts(…)");
  }

  /** The context of a subquery that may read these rows. */
  inner(): Context {
    const outer = (reference: Reference): Expression | null => {
      const value = this.find(reference);
      return value && asParameter(value, this.level);
    };
    return { ...this.context, level: this.level + 1, outer };
  }

  place(clause: string): Place {
    return {
      clause,
      reference: (reference) => this.find(reference) ?? refuseReference(this.scope, reference),
      special: (syntax) => this.computed(syntax),
      subquery: (syntax, operands, guard) => {
        const { at } = syntax;
        checkedPlan(this.plan, at);
        const subquery = asRelation(this.context.bindQuery(syntax.query, this.inner()));
        if (syntax.kind === "any") return bindAny(this, subquery, { ...syntax, operands }, guard);
        return syntax.kind === "exists" ? bindExists(this, subquery, at) : bindScalar(this, subquery, at, guard);
      },
    };
  }

  /** Makes each value a column, and says where. */
  materialize(values: readonly Expression[]): number[] {
    const [plan, places] = extend(this.plan, values);
    this.plan = plan;
    return places;
  }

  /**
   * Keeps the rows that satisfy a condition. Subqueries come last, so that they work on fewer rows, but never after a
   * conjunct that they might guard.
   */
  keep(condition: Syntax, place: Place): void {
    const first: Expression[] = [];
    const later: Syntax[] = [];
    for (const conjunct of condition.kind === "and" ? condition.args : [condition]) {
      const bound = hasSubquery(conjunct) ? null : bindCondition(conjunct, place);
      if (bound && (later.length === 0 || !canFail(bound))) first.push(bound);
      else later.push(conjunct);
    }
    this.plan = filter(this.plan, first.flatMap(conjunctsOf));
    for (const conjunct of later) {
      const bound = bindCondition(conjunct, place);
      this.plan = checkedPlan(filter(this.plan, [bound]), conjunct.at);
    }
  }
}
