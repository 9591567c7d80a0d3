import type { Expression, SqlType } from "@millrace/shared/cql";
import { decimal } from "../../columns/decimal.ts";

/*
 * Expressions work on cells: values in the form that their columns hold. An INT, TIMESTAMP or BOOLEAN (0 or 1) is a
 * number with NaN for NULL. Every other type, DOUBLE included, has null for NULL.
 */

function isNanForNull({ kind }: SqlType): boolean {
  return kind === "int" || kind === "timestamp" || kind === "bool";
}

export function cellOf(type: SqlType, value: unknown): unknown {
  if (!isNanForNull(type)) return value;
  return value === null ? NaN : Number(value);
}

export function valueOfCell(type: SqlType, cell: unknown): unknown {
  if (!isNanForNull(type)) return cell;
  if (Number.isNaN(cell)) return null;
  return type.kind === "bool" ? cell === 1 : cell;
}

export function literalCell({ type, value }: Expression & { kind: "literal" }): unknown {
  if (value !== null && type.kind === "bigint") return BigInt(value);
  return value !== null && type.kind === "decimal" ? decimal(value as string) : cellOf(type, value);
}

/** Code for NULL. */
export function nullCode(type: SqlType): string {
  return isNanForNull(type) ? "NaN" : "null";
}

/** Code that tests a cell for NULL. */
export function isNullCode(type: SqlType, cell: string): string {
  if (!type.nullable) return "false";
  return isNanForNull(type) ? `${cell} !== ${cell}` : `${cell} === null`;
}
