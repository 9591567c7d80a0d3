import { fieldsOf, t, type Schema } from "../columns/column-type.ts";
import type { Field } from "../columns/field.ts";
import { requireFunction } from "./arguments.ts";
import type { UserFunction } from "./plan.ts";
import { isWrite, parseSql, type SqlStatement } from "./sql-statement.ts";

/** Statements that run as one transaction. */
export interface SqlPlan {
  readonly statements: readonly SqlStatement[];
  readonly writes: boolean;
  /** Whether the last statement's rows are wanted, and not just their number. */
  readonly wantsRows: boolean;
}

/** What a call's result is read as: its first row, all its rows, or only their number. */
export interface ResultPlan {
  readonly shape: "row" | "rows" | "count";
  readonly fields: readonly Field[];
}

export interface InvocationPlan {
  readonly target:
    | { readonly kind: "sql"; readonly sql: SqlPlan; readonly values: UserFunction | null }
    | { readonly kind: "function"; readonly call: UserFunction };
  readonly key: UserFunction | null;
  readonly result: ResultPlan;
}

/** A transaction that runs before the first event. */
export interface PreparationPlan {
  readonly sql: SqlPlan;
  readonly values: Readonly<Record<string, unknown>>;
}

const OPTIONS = ["sql", "values", "writes", "call", "row", "rows", "key", "prefix", "renamedFrom"] as const;
type Options = Partial<Record<(typeof OPTIONS)[number], unknown>>;

/** The plan of an invoke operator, and its columns: the event's, the result's, `rowCount` and `error`. */
export function planInvocation(
  given: unknown,
  eventFields: readonly Field[],
): { invocation: InvocationPlan; fields: Field[] } {
  const options = checkOptions(given);
  const { row, rows, key, prefix = "" } = options;
  const added = fieldsOf((row ?? (rows ? { rows: t.list(rows as Schema) } : {})) as Schema)
    .map(({ name, type }): Field => ({ name, type: { ...type, nullable: true, defaultValue: null } }))
    .concat(fieldsOf({ rowCount: t.int.nullable, error: t.text.nullable }))
    .map(({ name, type }) => ({ name: `${prefix as string}${name}`, type }));
  const fields = [...eventFields, ...added];
  const twice = fields.find((field) => fields.find(({ name }) => name === field.name) !== field);
  if (twice) {
    throw new TypeError(
      `The result would have two columns called "${twice.name}": rename one, or give invoke a prefix, as in prefix: "db_"`,
    );
  }
  const result: ResultPlan = {
    shape: row ? "row" : rows ? "rows" : "count",
    fields: fieldsOf((row ?? rows ?? {}) as Schema),
  };
  const invocation = {
    target: planTarget(options, eventFields, result),
    key: key === undefined ? null : requireFunction(key, "The key of invoke"),
    result,
  };
  return { invocation, fields };
}

export function planPreparation(sql: unknown, values: unknown = {}): PreparationPlan {
  if (typeof values !== "object" || values === null) throw new TypeError("Give values in an object, such as { rows }");
  const statements = parseSql(sql);
  requireNames(statements, Object.keys(values), "Give it as a value after the SQL");
  return { sql: { statements, writes: true, wantsRows: false }, values: { ...values } };
}

function checkOptions(given: unknown): Options {
  const options: Options = typeof given === "object" && given !== null ? given : {};
  const unknown = Object.keys(options).find((name) => !OPTIONS.some((option) => option === name));
  if (unknown) throw new TypeError(`invoke has no option "${unknown}". It has: ${OPTIONS.join(", ")}`);
  if ((options.sql === undefined) === (options.call === undefined)) {
    throw new TypeError('invoke needs either SQL or a function: { sql: "…" } or { call: async (event) => … }');
  }
  if (options.row && options.rows) throw new TypeError("invoke takes row, for the first row, or rows, but not both");
  if (typeof (options.prefix ?? "") !== "string") throw new TypeError("The prefix of invoke must be text");
  return options;
}

function planTarget(options: Options, eventFields: readonly Field[], result: ResultPlan): InvocationPlan["target"] {
  const { sql, values, writes, call } = options;
  if (call !== undefined) {
    if (typeof call !== "function") throw new TypeError("The call of invoke must be a function");
    if (values ?? writes) throw new TypeError("values and writes go with sql, not with call");
    return { kind: "function", call: call as UserFunction };
  }
  const statements = parseSql(sql);
  const columns = eventFields.map(({ name }) => name);
  if (values === undefined) requireNames(statements, columns, `Give it in values, or use one of ${columns.join(", ")}`);
  return {
    kind: "sql",
    sql: { statements, writes: writes === true || statements.some(isWrite), wantsRows: result.shape !== "count" },
    values: values === undefined ? null : requireFunction(values, "The values of invoke"),
  };
}

function requireNames(statements: readonly SqlStatement[], known: readonly string[], advice: string): void {
  const missing = statements.flatMap(({ names }) => names).find((name) => !known.includes(name));
  if (missing !== undefined) throw new TypeError(`There is nothing to bind to :${missing}. ${advice}`);
}
