import { fieldsOf, type Schema } from "../columns/column-type.ts";
import { claimName } from "./arguments.ts";
import type { PlanNode, QueryNode } from "./plan.ts";
import type { PlanInProgress } from "./stream-builder.ts";

export interface QueryCall {
  readonly name: string;
  readonly columns: Schema;
  readonly text: unknown;
  readonly from: ReadonlyMap<string, PlanNode>;
  readonly values: Readonly<Record<string, unknown>>;
}

/** A query as the job's code declares it. Its text is compiled later, and not at all on a worker thread. */
export function planQuery(plan: PlanInProgress, { name, columns, text, from, values }: QueryCall): QueryNode {
  if (typeof text !== "string") throw new TypeError("query takes a name, the columns of its result, and then its text");
  return {
    kind: "query",
    name: claimName(plan.operatorNames, name, "a query"),
    fields: fieldsOf(columns),
    inputs: [],
    tables: [],
    text,
    from,
    values: new Map(Object.entries(values)),
    params: plan.params,
    tablesInScope: [...plan.tables.values()],
    location: plan.locate(),
  };
}
