import type { NamedQuery, PlanColumn, SqlType } from "@millrace/shared/cql";
import { typeName, type TypeSpec } from "../../../columns/field.ts";
import type { QueryNode } from "../../../plan/plan.ts";
import { isSameName } from "../../../same-name.ts";
import { yieldsRelation, type BoundQuery, type Catalog } from "./catalog.ts";
import { DIFF_FIELD } from "./script-job.ts";

/** What a query's column may be declared as, besides its own kind. */
const OTHER_KINDS: Partial<Record<SqlType["kind"], readonly TypeSpec["kind"][]>> = {
  int: ["float", "bigint", "timestamp"],
  bigint: ["int"],
  timestamp: ["int"],
  text: ["enum"],
};

/** Which of the query's columns has this name; −1 for a declared `diff`. */
export function placeOf(columns: readonly PlanColumn[], name: string): number {
  const exact = columns.findIndex((column) => column.name === name);
  return exact >= 0 ? exact : columns.findIndex((column) => isSameName(column.name, name));
}

/** Whether a query's rows leave as a relation's changes, and not as a stream that has `diff` for a column. */
export function carriesDiff({ plan, fields }: BoundQuery): boolean {
  return yieldsRelation(plan) && fields.every(({ name }) => placeOf(plan.columns, name) >= 0);
}

/** Refuses declared columns that aren't the query's. Whether a value is null, or fits, is checked row by row. */
export function checkColumns(catalog: Catalog, node: QueryNode, { plan, at }: NamedQuery): void {
  const { columns } = plan;
  const refuse = (cause: string): never => {
    throw catalog.refusal(`${cause}. Declare { ${columns.map(declarationOf).join(", ")} }`, at);
  };
  for (const { name, type } of node.fields) {
    const column = columns[placeOf(columns, name)] as PlanColumn | undefined;
    if (!column && name === DIFF_FIELD && type.kind === "int" && yieldsRelation(plan)) continue;
    if (!column) return refuse(`"${node.name}" declares the column "${name}", which its query doesn't yield`);
    if (type.kind !== column.type.kind && !OTHER_KINDS[column.type.kind]?.includes(type.kind))
      refuse(`"${node.name}" declares "${name}" as ${typeName(type)}, but its query yields ${column.type.kind}`);
  }
  const left = columns.find((_, place) => !node.fields.some(({ name }) => placeOf(columns, name) === place));
  if (left) refuse(`The query yields the column "${left.name}", which "${node.name}" doesn't declare`);
}

function declarationOf({ name, type }: PlanColumn): string {
  const shape = type.kind === "decimal" ? `decimal(${type.precision}, ${type.scale})` : type.kind;
  return `${/^[a-z_$][\w$]*$/i.test(name) ? name : JSON.stringify(name)}: t.${shape}${type.nullable ? ".nullable" : ""}`;
}
