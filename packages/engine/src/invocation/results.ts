import { conform, conformRecord, Misfit } from "../columns/conform.ts";
import { decimal } from "../columns/decimal.ts";
import type { Field, TypeSpec } from "../columns/field.ts";
import { Conventions } from "../formats/values/convention.ts";
import { ValueReader } from "../formats/values/value-reader.ts";
import type { ResultPlan } from "../plan/invocation-plan.ts";
import { indexOfName } from "../same-name.ts";
import type { Cell, Reply } from "./database.ts";

/** The values of the columns that a call adds to its event: the result's, then `rowCount`, then `error`. */
export type ResultValues = readonly unknown[];

type Values = Readonly<Record<string, unknown>>;

/** A floating-point number keeps this many decimal digits for certain. */
export const FLOAT_DIGITS = 15;

export function failedResult({ shape, fields }: ResultPlan, message: string): ResultValues {
  const width = shape === "rows" ? 1 : fields.length;
  return [...new Array<null>(width + 1).fill(null), message];
}

/** Reads what an async function returned. */
export function returnedReader(plan: ResultPlan): (returned: unknown) => ResultValues | Misfit {
  const fields = readableFields(plan);
  return (returned) => {
    if (plan.shape === "rows" && !Array.isArray(returned)) return new Misfit("it must be a list of rows");
    const rows =
      plan.shape === "rows" ? (returned as unknown[]) : plan.shape === "row" && returned != null ? [returned] : [];
    return resultOf(
      plan,
      rows.length,
      rows.map((row) => conformRecord(fields, row)),
    );
  };
}

/** Reads a database's reply. Columns are matched by name, ignoring case where that doesn't find one. */
export function replyReader(plan: ResultPlan): (reply: Reply) => ResultValues | Misfit {
  const fields = readableFields(plan);
  const readers = fields.map(({ type }) => cellReader(type));
  return ({ rowCount, columns, rows }) => {
    const wanted = plan.shape === "rows" ? rows : rows.slice(0, plan.shape === "row" ? 1 : 0);
    const places = fields.map(({ name }) => indexOfName(columns, name));
    const missing = wanted.length > 0 && fields[places.indexOf(-1)];
    if (missing) return new Misfit(`it has no column "${missing.name}", only ${columns.join(", ")}`);
    if (plan.shape !== "count" && rowCount > 0 && rows.length === 0) return new Misfit("it has no rows: add RETURNING");
    const records = wanted.map((cells) => {
      const record: Record<string, unknown> = {};
      for (let at = 0; at < fields.length; at++) {
        const value = (record[fields[at].name] = readers[at](cells[places[at]]));
        if (value instanceof Misfit) return new Misfit(`${fields[at].name}: ${value.cause}`);
      }
      return Object.freeze(record);
    });
    return resultOf(plan, rowCount, records);
  };
}

/** The columns of a `row` can be null in any case, so a NULL fits them all. */
function readableFields({ shape, fields }: ResultPlan): readonly Field[] {
  return shape === "row" ? fields.map(({ name, type }) => ({ name, type: { ...type, nullable: true } })) : fields;
}

function resultOf(
  { shape, fields }: ResultPlan,
  rowCount: number,
  records: (Values | Misfit)[],
): ResultValues | Misfit {
  const misfit = records.find((record) => record instanceof Misfit);
  if (misfit) return misfit;
  if (shape === "rows") return [Object.freeze(records), rowCount, null];
  const first = records[0] as Values | undefined;
  return [...fields.map(({ name, type }) => (first ? first[name] : (type.defaultValue ?? null))), rowCount, null];
}

function cellReader(type: TypeSpec): (cell: Cell) => unknown {
  // As a required value, since a nullable one would read text such as "n/a" as null.
  const required = { ...type, nullable: false, defaultValue: undefined };
  const reader = new ValueReader(required, "", new Conventions({ decimalMark: ".", timeUnit: "ms" }));
  return (cell) => {
    if (cell === null) return conform(type, null);
    if (typeof cell === "string") return reader.fromText(cell);
    if (type.kind !== "decimal") return type.kind === "float" ? cell : reader.fromText(String(cell));
    if (Math.abs(cell) < 10 ** (FLOAT_DIGITS - type.scale)) return conform(type, decimal(cell.toFixed(type.scale)));
    return new Misfit(`SQLite keeps only ${FLOAT_DIGITS} digits of the number ${cell}: store it in a TEXT column`);
  };
}
