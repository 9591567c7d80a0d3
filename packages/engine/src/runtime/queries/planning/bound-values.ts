import type { Parameter, SqlType } from "@millrace/shared/cql";
import { MAX_DECIMAL_PRECISION } from "../../../columns/column-type.ts";
import { Decimal } from "../../../columns/decimal.ts";
import { JobError } from "../../../errors.ts";
import type { QueryNode } from "../../../plan/plan.ts";
import { sqlTypeOf } from "./inputs.ts";

/** What `:name` can stand for in an embedded query: its own values, and the job's parameters that they don't hide. */
export function boundValuesOf({ values, params, location }: QueryNode): Parameter[] {
  const own = [...values].map(([name, value]) => {
    const type = typeOfValue(value);
    if (type) return { name, type, value: literalOf(value) };
    const message = `The value "${name}" must be a number, a bigint, a decimal, text, true or false`;
    throw new JobError([{ message, location }]);
  });
  const inherited = params.flatMap(({ field, value }) => {
    const type = sqlTypeOf(field.type);
    if (type === null || type.kind === "json" || values.has(field.name)) return [];
    return [{ name: field.name, type, value: literalOf(value) }];
  });
  return [...own, ...inherited];
}

function typeOfValue(value: unknown): SqlType | null {
  const nullable = false;
  if (value instanceof Decimal)
    return { kind: "decimal", precision: MAX_DECIMAL_PRECISION, scale: value.scale, nullable };
  if (typeof value === "number") return { kind: Number.isSafeInteger(value) ? "int" : "float", nullable };
  if (typeof value === "bigint") return BigInt.asIntN(64, value) === value ? { kind: "bigint", nullable } : null;
  if (typeof value === "string") return { kind: "text", nullable };
  return typeof value === "boolean" ? { kind: "bool", nullable } : null;
}

function literalOf(value: unknown): Parameter["value"] {
  return value instanceof Decimal || typeof value === "bigint" ? String(value) : (value as Parameter["value"]);
}
