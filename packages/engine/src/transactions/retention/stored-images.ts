import { encodeValue, readValue } from "../../columns/value-codec.ts";
import { setMember } from "../../columns/conform.ts";
import type { RowImage } from "./before-images.ts";

/** Primitives stay as they are, which V8 reads back quickest. Decimals and records go through the value codec. */
export type StoredValues = unknown[] | Buffer;

/** One table's before-images, column by column. */
export interface StoredImages {
  readonly exists: Uint8Array;
  /** By part of the key. */
  readonly keys: StoredValues[];
  /** By name. Null where there is no row. */
  readonly columns: [string, StoredValues][];
  /** Null if no row has earlier versions. */
  readonly past: StoredValues | null;
}

const NO_PAST: RowImage["past"] = [];

export function storeValues(values: unknown[]): StoredValues {
  return values.every((value) => typeof value !== "object" || value === null) ? values : encodeValue(values);
}

export function readValues(stored: StoredValues): unknown[] {
  return Array.isArray(stored) ? stored : (readValue(stored, 0) as unknown[]);
}

export function storeImages(images: readonly RowImage[]): StoredImages {
  const names = Object.keys(images.find(({ row }) => row !== null)?.row ?? {});
  return {
    exists: Uint8Array.from(images, ({ row }) => Number(row !== null)),
    keys: (images.at(0)?.key ?? []).map((_, part) => storeValues(images.map(({ key }) => key[part]))),
    columns: names.map((name) => [name, storeValues(images.map(({ row }) => row && row[name]))]),
    past: images.some(({ past }) => past.length > 0) ? storeValues(images.map(({ past }) => past)) : null,
  };
}

export function readImages(stored: StoredImages): RowImage[] {
  const keys = stored.keys.map(readValues);
  const columns = stored.columns.map(([name, values]) => ({ name, values: readValues(values) }));
  const past = stored.past && (readValues(stored.past) as RowImage["past"][]);
  function rowAt(at: number): RowImage["row"] {
    const row: Record<string, unknown> = {};
    for (const { name, values } of columns) setMember(row, name, values[at]);
    return row;
  }
  return Array.from(stored.exists, (exists, at) => ({
    key: keys.map((part) => part[at]),
    row: exists ? rowAt(at) : null,
    past: past?.[at] ?? NO_PAST,
  }));
}
