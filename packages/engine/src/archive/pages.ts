import { t } from "../columns/column-type.ts";
import type { Decimal } from "../columns/decimal.ts";
import type { Field, TypeSpec } from "../columns/field.ts";
import type { Column, Rows } from "../columns/rows.ts";
import type { SavedColumn, SavedRows } from "../columns/saved-rows.ts";
import { decodeSaved, encodeSaved } from "../storage/index.ts";

/** A row's number in its archive. It orders rows of the same time. */
export const ROW_FIELD: Field = { name: "_row", type: t.int.spec };

/** An entry of an archive's log and cache, and a stored format. */
export interface Page {
  /** The stream of a durable job that the rows come from, and the number within it of the row after them. */
  readonly feed: { readonly id: string; readonly next: number } | null;
  readonly rowCount: number;
  readonly minTs: number;
  readonly maxTs: number;
  /** Saved rows. As bytes they cost the collector nothing, and pass to another thread in one copy. */
  readonly bytes: Uint8Array;
}

export function pageOf(fields: readonly Field[], rows: Rows, timeAt: number, feed: Page["feed"]): Page {
  const { length } = rows;
  const times = rows.columns[timeAt] as Float64Array;
  let [minTs, maxTs] = [Infinity, -Infinity];
  for (let row = 0; row < length; row++) {
    if (times[row] < minTs) minTs = times[row];
    if (times[row] > maxTs) maxTs = times[row];
  }
  const columns = fields.map(({ type }, at) => savedColumn(type, rows.columns[at], length));
  const bytes = Buffer.concat(encodeSaved({ length, columns } satisfies SavedRows));
  return { feed, rowCount: length, minTs, maxTs, bytes };
}

/** The pages' rows, with a last column for ROW_FIELD. */
export function* numberedRows(pages: readonly Page[], firstRow: number): Generator<SavedRows> {
  let next = firstRow;
  for (const { bytes, rowCount } of pages) {
    if (rowCount === 0) continue;
    const { length, columns } = decodeSaved(bytes) as SavedRows;
    const numbers = new Float64Array(length);
    for (let row = 0; row < length; row++) numbers[row] = next++;
    yield { length, columns: [...columns, numbers] };
  }
}

function savedColumn({ kind }: TypeSpec, column: Column, length: number): SavedColumn {
  if (column instanceof Float64Array) return column.subarray(0, length);
  if (kind !== "float" && kind !== "bigint" && kind !== "decimal")
    return column.length === length ? column : column.slice(0, length);
  const nulls = new Uint8Array(length);
  if (kind === "float") {
    const values = new Float64Array(length);
    for (let row = 0; row < length; row++) {
      if (column[row] === null) nulls[row] = 1;
      else values[row] = column[row] as number;
    }
    return { values, nulls };
  }
  const values = new BigInt64Array(length);
  for (let row = 0; row < length; row++) {
    const value = column[row] as bigint | Decimal | null;
    if (value === null) nulls[row] = 1;
    else values[row] = typeof value === "bigint" ? value : value.units;
  }
  return { values, nulls };
}
