import type { Field, TypeShape } from "../columns/field.ts";
import { quoteName } from "./quote.ts";

const PLAIN_TYPES = {
  int: "BIGINT",
  bigint: "BIGINT",
  float: "DOUBLE",
  bool: "BOOLEAN",
  text: "VARCHAR",
  enum: "VARCHAR",
  timestamp: "TIMESTAMP",
  json: "JSON",
} as const;

/** The DuckDB type that holds every value of a column exactly. A TIMESTAMP is in UTC. */
export function duckTypeOf(type: TypeShape): string {
  switch (type.kind) {
    case "decimal":
      return `DECIMAL(${type.precision},${type.scale})`;
    case "list":
      return `${duckTypeOf(type.element)}[]`;
    case "struct":
      // DuckDB has no struct without fields.
      return type.fields.length === 0 ? "JSON" : `STRUCT(${duckColumnsOf(type.fields)})`;
    default:
      return PLAIN_TYPES[type.kind];
  }
}

/** As they stand between the brackets of CREATE TABLE. */
export function duckColumnsOf(fields: readonly Field[]): string {
  const names = distinctNames(fields.map(({ name }) => name));
  return fields.map(({ type }, at) => `${quoteName(names[at])} ${duckTypeOf(type)}`).join(", ");
}

/** DuckDB's names ignore case, so `id` after `ID` becomes `id_1`. */
export function distinctNames(names: readonly string[]): string[] {
  const wanted = new Set(names.map((name) => name.toLowerCase()));
  const given = new Set<string>();
  return names.map((name) => {
    let free = name;
    for (let n = 1; given.has(free.toLowerCase()) || (free !== name && wanted.has(free.toLowerCase())); n++)
      free = `${name}_${n}`;
    given.add(free.toLowerCase());
    return free;
  });
}
