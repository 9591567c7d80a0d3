import type { PlanColumn, SqlType, TimeClause } from "@millrace/shared/cql";
import type { TypeSpec } from "../../../columns/field.ts";
import type { PlanNode, TablePlan } from "../../../plan/plan.ts";
import type { QueryInput } from "./catalog.ts";

/** Null for a list or a struct, which SQL doesn't see. */
export function sqlTypeOf(type: TypeSpec): SqlType | null {
  const { nullable } = type;
  if (type.kind === "list" || type.kind === "struct") return null;
  if (type.kind === "decimal") return { kind: "decimal", precision: type.precision, scale: type.scale, nullable };
  return { kind: type.kind === "enum" ? "text" : type.kind, nullable: nullable || type.kind === "json" };
}

/** An operator's rows keep their timestamps, so its time goes by the name that it has in the source upstream. */
function timeOf(node: PlanNode): TimeClause | null {
  if (node.kind === "source" && node.timeField !== null)
    return { field: node.timeField, unitMs: 1, slackMs: node.slackMs };
  return node.kind !== "query" && node.inputs.length > 0 ? timeOf(node.inputs[0]) : null;
}

/** A TypeScript job's stream or table as its queries see it. */
export function inputOf(origin: PlanNode | TablePlan, name: string): QueryInput {
  const keyFields = "keyFields" in origin ? origin.keyFields : null;
  const fields = [...(keyFields ?? []), ...origin.fields];
  const places = [...fields.keys()].filter((at) => sqlTypeOf(fields[at].type) !== null);
  const columns = places.map((at): PlanColumn => ({
    name: fields[at].name,
    type: sqlTypeOf(fields[at].type) as SqlType,
  }));
  const key = [...(keyFields ?? []).keys()];
  const time = "kind" in origin ? timeOf(origin) : null;
  return { origin, fields, places, source: { name, yields: keyFields ? "relation" : "stream", columns, key, time } };
}
