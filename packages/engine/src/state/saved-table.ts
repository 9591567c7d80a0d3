import type { Field } from "../columns/field.ts";
import type { SavedRows } from "../columns/saved-rows.ts";

/** Existing rows: a column for each key field, then one for each other field. */
export interface TablePage extends SavedRows {
  /** When each row expires, which is NaN for never. It differs from its column after a write in the past, or an abort. */
  readonly due?: Float64Array;
}

/** Committed versions that window reads can still see, oldest first. */
export interface VersionPage {
  readonly time: Float64Array;
  /** 0 for a deletion. */
  readonly exists: Uint8Array;
  readonly keys: SavedRows;
  /** A row for each version that is no deletion. */
  readonly values: SavedRows;
}

/** A table as a snapshot holds it. Rows are in no particular order. */
export interface SavedTable {
  readonly keyFields: readonly Field[];
  readonly fields: readonly Field[];
  readonly pages: readonly TablePage[];
  readonly versions?: readonly VersionPage[];
}

export function rowCountOf({ pages }: SavedTable): number {
  return pages.reduce((count, { length }) => count + length, 0);
}
