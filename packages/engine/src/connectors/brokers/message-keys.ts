import { valueAt } from "../../columns/rows.ts";
import { valueToJson } from "../../formats/index.ts";
import { indexOfName } from "../../same-name.ts";
import type { Delivery, SinkTarget } from "../connector.ts";
import { SinkError } from "../sinks/sink-error.ts";

export function keyColumnOf({ output, fields }: SinkTarget, key: string): number {
  const names = fields.map(({ name }) => name);
  const column = indexOfName(names, key);
  if (column < 0) throw new SinkError("setup", `"${output}" has no column "${key}" to be the key`);
  return column;
}

/** A row's key as the text that decides its partition. */
export function keyAt({ fields, rows }: Delivery, column: number, row: number): string {
  const { type } = fields[column];
  const json = valueToJson(type, valueAt(type, rows.columns[column], row));
  return json.startsWith('"') ? (JSON.parse(json) as string) : json;
}
