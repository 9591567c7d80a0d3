import { recordAt, type Rows } from "../../columns/rows.ts";
import { InputError } from "../../errors.ts";
import { keyToJson, type KeyParts } from "../../state/keys.ts";
import { NO_ROW } from "../../state/row-store.ts";
import type { Table } from "../../state/table.ts";
import type { OwnPartition } from "../own-partition.ts";
import type { Feed } from "./feeds/feed.ts";

export function loadTable(table: Table, feed: Feed, own: OwnPartition | null, afterChunk: () => void): Promise<void> {
  const { name, keyFields, fields, partitionBy } = table.plan;
  const all = [...keyFields, ...fields];
  const add = (rows: Rows, at: number): unknown[] | null => {
    const record = recordAt(all, rows, at);
    if (own && partitionBy !== undefined && !own.has(record[partitionBy])) return null;
    const key = keyFields.map((field) => record[field.name]);
    if (table.find(key) !== NO_ROW) return key;
    table.load(table.add(key), record);
    return null;
  };
  return loadRows(name, feed, add, afterChunk);
}

/**
 * Fills a table before the streams start. A bad row or a repeated key stops the load, since the state would be wrong.
 * `add` returns the row's key if the table already has it.
 */
export async function loadRows(
  name: string,
  { read, label }: Feed,
  add: (rows: Rows, at: number) => KeyParts | null,
  afterChunk: () => void,
): Promise<void> {
  const refuse = (line: number | undefined, cause: string): InputError =>
    new InputError(`Can't load the table "${name}": ${label}${line === undefined ? "" : `, line ${line}`}: ${cause}`);
  for await (const { rows, lines, rejected: [bad] = [] } of read()) {
    if (bad) throw refuse(bad.line, bad.field === null ? bad.cause : `field "${bad.field}": ${bad.cause}`);
    for (let at = 0; at < rows.length; at++) {
      const repeated = add(rows, at);
      if (repeated) throw refuse(lines?.[at], `duplicate key ${keyToJson(repeated)}`);
    }
    afterChunk();
  }
}
