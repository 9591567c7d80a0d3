import type { ColumnCorrection, SchemaCorrections } from "@millrace/shared";
import { t, type ColumnType } from "../../columns/column-type.ts";
import { typeName, type Field } from "../../columns/field.ts";
import { messageOf, UsageError } from "../../errors.ts";
import { quoted } from "../bytes/text.ts";
import { looseName } from "../names.ts";

const PLAIN_TYPES = ["int", "bigint", "float", "bool", "text", "timestamp", "json"] as const;

export interface Corrected {
  /** Every column of the file, with its type as corrected. */
  readonly all: readonly Field[];
  /** Those that the stream declares, under the file's names. */
  readonly fields: readonly Field[];
  /** What the job calls each of `fields`. */
  readonly names: readonly string[];
  readonly timeField: string | null;
}

/** Lays the user's choices over what was inferred. Throws if they don't make a stream. */
export function correct(
  inferred: readonly Field[],
  inferredTime: string | null,
  { columns = [], timeColumn }: SchemaCorrections = {},
): Corrected {
  const changes = new Map(columns.map((change) => [change.column, change]));
  for (const name of [...changes.keys(), timeColumn ?? []].flat())
    if (!inferred.some((field) => field.name === name)) throw new UsageError(`The file has no column ${quoted(name)}`);

  const retyped = inferred.map((field) => retype(field, changes.get(field.name)));
  const isKept = ({ name }: Field): boolean => !changes.get(name)?.isLeftOut;
  const wanted = timeColumn === undefined ? inferredTime : timeColumn;
  const time = retyped.find(
    (field) => field.name === wanted && isKept(field) && (field.type.kind === "int" || field.type.kind === "timestamp"),
  );
  if (!time && typeof timeColumn === "string")
    throw new UsageError(
      `${quoted(timeColumn)} can't be the time: that must be an int or timestamp column of the stream`,
    );

  const all = retyped.map((field) =>
    field === time ? { ...field, type: { ...field.type, nullable: false, defaultValue: undefined } } : field,
  );
  const fields = all.filter(isKept);
  if (fields.length === 0 && all.length > 0) throw new UsageError("Keep at least one column");
  const names = fields.map(({ name }) => changes.get(name)?.name?.trim() || name);
  if (names.some((name, at) => name !== fields[at].name)) checkNames(names);
  return { all, fields, names, timeField: time?.name ?? null };
}

function retype(field: Field, change: ColumnCorrection | undefined): Field {
  if (change?.type === undefined && change?.isNullable === undefined) return field;
  const type = parseType(field.name, change.type ?? typeName({ ...field.type, nullable: false }));
  return { name: field.name, type: ((change.isNullable ?? field.type.nullable) ? type.nullable : type).spec };
}

function parseType(column: string, text: string): ColumnType {
  const plain = PLAIN_TYPES.find((name) => name === text);
  if (plain) return t[plain];
  const [, precision, scale] = /^decimal\((\d+), ?(\d+)\)$/.exec(text) ?? [];
  if (!precision)
    throw new UsageError(
      `${quoted(column)} can't be ${quoted(text)}: choose ${PLAIN_TYPES.join(", ")} or decimal(P, S)`,
    );
  try {
    return t.decimal(Number(precision), Number(scale));
  } catch (error) {
    throw new UsageError(`${quoted(column)} can't be ${messageOf(error)}`);
  }
}

function checkNames(names: readonly string[]): void {
  const seen = new Set<string>();
  for (const name of names) {
    if (name === "__proto__") throw new UsageError(`No column can be called ${quoted(name)}`);
    if (seen.has(looseName(name))) throw new UsageError(`Two columns would be called ${quoted(name)}`);
    seen.add(looseName(name));
  }
}
