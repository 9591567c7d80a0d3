import { escapeIdentifier, type Client } from "pg";
import { typeName, type Field } from "../../../columns/field.ts";
import { SinkError } from "../sink-error.ts";
import { holdsExactly, sqlTypeOf, type TableColumn } from "./column-types.ts";

/** A stream's row gets its timestamp and its number, if the table has these columns. */
const STAMP_COLUMNS = { time: "_ts", number: "_row" };
/** A digest of a relation's row, by which an index finds the row to delete. */
const KEY_COLUMN = "_key";
const WHOLE_NUMBER: Field["type"] = { kind: "int", nullable: false, defaultValue: undefined };

/** PostgreSQL would cut a longer name short, without an error. */
const MAX_NAME_BYTES = 63;

const COLUMNS = `
  SELECT a.attname AS name, format_type(a.atttypid, a.atttypmod) AS declared, b.typname AS "typeName",
         format_type(b.oid, NULL) AS cast, greatest(a.atttypmod, t.typtypmod) AS modifier, b.typtype = 'e' AS "isEnum",
         a.attnotnull AND NOT a.atthasdef AND a.attidentity = '' AND t.typdefault IS NULL AS "isRequired"
  FROM pg_attribute a JOIN pg_type t ON t.oid = a.atttypid
  JOIN pg_type b ON b.oid = CASE t.typtype WHEN 'd' THEN t.typbasetype ELSE t.oid END
  WHERE a.attrelid = to_regclass($1) AND a.attnum > 0 AND NOT a.attisdropped`;

export function quoteName(...parts: (string | undefined)[]): string {
  const names = parts.filter((part) => part !== undefined);
  const bad = names.find((name) => name.includes("\0") || Buffer.byteLength(name) > MAX_NAME_BYTES);
  if (bad !== undefined)
    throw new SinkError(
      "setup",
      `PostgreSQL's names have up to ${MAX_NAME_BYTES} bytes and no NUL: ${JSON.stringify(bad)}`,
    );
  return names.map(escapeIdentifier).join(".");
}

/** The schema of the table, or null if there is no such table. */
export async function schemaOf(client: Client, table: string): Promise<string | null> {
  const text =
    "SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace WHERE c.oid = to_regclass($1)";
  return (await client.query<{ nspname: string }>(text, [table])).rows[0]?.nspname ?? null;
}

export async function createTable(
  client: Client,
  table: string,
  fields: readonly Field[],
  isRelation: boolean,
): Promise<void> {
  const own = isRelation ? [[KEY_COLUMN, "uuid"]] : Object.values(STAMP_COLUMNS).map((name) => [name, "bigint"]);
  const columns = [
    ...fields.map(({ name, type }) => `${quoteName(name)} ${sqlTypeOf(type)}`),
    ...own.filter(([name]) => !fields.some((field) => field.name === name)).map((words) => words.join(" ")),
  ];
  await client.query(`CREATE TABLE ${table} (${columns.join(", ")})`);
  if (isRelation) await client.query(`CREATE INDEX ON ${table} (${KEY_COLUMN})`);
}

export async function columnsOf(client: Client, table: string): Promise<TableColumn[]> {
  return (await client.query<TableColumn>(COLUMNS, [table])).rows;
}

/** Where the parts of an output's rows go. */
export interface Layout {
  /** One for each field. */
  readonly values: readonly TableColumn[];
  readonly time?: TableColumn;
  readonly number?: TableColumn;
  readonly key?: TableColumn;
}

/** Throws unless the table can take these rows exactly. A name that has no exact match may differ in case. */
export function layOut(
  table: string,
  columns: readonly TableColumn[],
  fields: readonly Field[],
  isRelation: boolean,
): Layout {
  const misfit = (message: string): SinkError => new SinkError("setup", message);
  const lacking = (name: string, type: string): SinkError =>
    misfit(`the table lacks a column. Add it: ALTER TABLE ${table} ADD ${quoteName(name)} ${type}`);
  const checked = <Found extends TableColumn | undefined>(column: Found, type: Field["type"]): Found => {
    if (!column || holdsExactly(column, type)) return column;
    throw misfit(
      `the column "${column.name}" is ${column.declared}, which can't hold ${typeName(type)} exactly. Make it ${sqlTypeOf(type)}`,
    );
  };
  const spare = columns.filter((column) => !fields.some(({ name }) => name === column.name));
  const takeSpare = (name: string): TableColumn | undefined => {
    const at = spare.findIndex((column) => column.name.toLowerCase() === name.toLowerCase());
    return at < 0 ? undefined : spare.splice(at, 1)[0];
  };

  const values = fields.map(({ name, type }) => {
    const column = columns.find((each) => each.name === name) ?? takeSpare(name);
    if (!column) throw lacking(name, sqlTypeOf(type));
    return checked(column, type);
  });
  const key = isRelation ? takeSpare(KEY_COLUMN) : undefined;
  if (isRelation && fields.some(({ name }) => name === KEY_COLUMN))
    throw misfit(`the sink needs the column ${KEY_COLUMN} for itself. Rename the query's column`);
  if (isRelation && !key) throw lacking(KEY_COLUMN, `uuid; CREATE INDEX ON ${table} (${KEY_COLUMN})`);
  const [time, number] = isRelation
    ? []
    : Object.values(STAMP_COLUMNS).map((name) => checked(takeSpare(name), WHOLE_NUMBER));
  const required = spare.find(({ isRequired }) => isRequired);
  if (required) throw misfit(`the column "${required.name}" needs a value, and the output has none. Give it a default`);
  return { values, time, number, key };
}
