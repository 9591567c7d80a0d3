import type { SqlShape, SqlType } from "../types.ts";

export type Kind = SqlShape["kind"];
export type PlainKind = Exclude<Kind, "decimal">;
export type DecimalShape = Extract<SqlShape, { kind: "decimal" }>;

/** A computed DECIMAL may be wider than a declared one, so that a product or a sum needn't overflow. */
export const MAX_COMPUTED_PRECISION = 38;
const MIN_KEPT_SCALE = 6;

const NAMES = {
  int: "INT",
  bigint: "BIGINT",
  float: "DOUBLE",
  bool: "BOOLEAN",
  text: "TEXT",
  timestamp: "TIMESTAMP",
  json: "JSON",
};

export function sqlTypeName(shape: SqlShape): string {
  return shape.kind === "decimal" ? `DECIMAL(${shape.precision},${shape.scale})` : NAMES[shape.kind];
}

export function sameShape(a: SqlShape, b: SqlShape): boolean {
  return sqlTypeName(a) === sqlTypeName(b);
}

export function typeOf(shape: SqlShape, nullable: boolean): SqlType {
  if (shape.kind !== "decimal") return { kind: shape.kind, nullable };
  return { kind: "decimal", precision: shape.precision, scale: shape.scale, nullable };
}

export function isNumeric({ kind }: SqlShape): boolean {
  return kind === "int" || kind === "bigint" || kind === "float" || kind === "decimal";
}

/** The DECIMAL that holds every value of an exact type. */
export function asDecimalShape(shape: SqlShape): DecimalShape {
  if (shape.kind === "decimal") return shape;
  return { kind: "decimal", precision: shape.kind === "bigint" ? 19 : 16, scale: 0 };
}

export function wholeDigits(shape: DecimalShape): number {
  return shape.precision - shape.scale;
}

/** Where the digits don't all fit, those after the point give way first. */
export function decimalShape(whole: number, scale: number): DecimalShape {
  const kept = Math.min(scale, Math.max(MAX_COMPUTED_PRECISION - whole, MIN_KEPT_SCALE));
  return { kind: "decimal", precision: Math.max(1, Math.min(whole + kept, MAX_COMPUTED_PRECISION)), scale: kept };
}
