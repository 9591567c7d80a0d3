import type { Field } from "../../columns/field.ts";
import { isPacked } from "../../columns/rows.ts";

/** A guess at a boxed value's reference and contents. */
const BOXED_VALUE_BYTES = 32;

/** About how much one row takes in a queue, with its timestamp. */
export function rowBytesOf(fields: readonly Field[]): number {
  return fields.reduce((sum, { type }) => sum + (isPacked(type) ? 8 : BOXED_VALUE_BYTES), 8);
}
