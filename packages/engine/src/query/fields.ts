import type { PlanColumn, SqlType } from "@millrace/shared/cql";
import type { Field, TypeSpec } from "../columns/field.ts";

export function typeSpecOf(type: SqlType): TypeSpec {
  return { ...type, defaultValue: type.nullable ? null : undefined };
}

export function fieldsOfColumns(columns: readonly PlanColumn[]): Field[] {
  return columns.map(({ name, type }) => ({ name, type: typeSpecOf(type) }));
}
