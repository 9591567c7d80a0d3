import { conform, Misfit } from "./conform.ts";
import type { Decimal } from "./decimal.ts";
import type { Field, TypeShape, TypeSpec } from "./field.ts";

/** Any value that JSON can hold. It is frozen: to change one in a row, assign a new one. */
export type Json = null | boolean | number | string | readonly Json[] | { readonly [name: string]: Json };

/** The type of a column or parameter. Make one with {@link t}. */
export class ColumnType<Value = unknown, HasDefault extends boolean = boolean> {
  /** Carries the type arguments; it has no value at run time. */
  declare readonly inferred: { value: Value; hasDefault: HasDefault };

  /** @internal */
  constructor(
    /** @internal */
    readonly spec: TypeSpec,
    /** @internal */
    readonly formerName?: string,
  ) {}

  /** The same type, but it may be null, and is null where no value or default is given. */
  get nullable(): ColumnType<Value | null, true> {
    return new ColumnType(
      { ...this.spec, nullable: true, defaultValue: this.spec.defaultValue ?? null },
      this.formerName,
    );
  }

  /** The value of a missing row's column, of a column that the input lacks, or of a parameter that isn't set. */
  default(value: Value): ColumnType<Value, true> {
    const defaultValue = conform(this.spec, value);
    if (defaultValue instanceof Misfit) throw new TypeError(`This default doesn't fit: ${defaultValue.cause}`);
    return new ColumnType({ ...this.spec, defaultValue }, this.formerName);
  }

  /** The column's name in the job's last deployed version, so that a redeploy keeps its values. */
  renamedFrom(name: string): ColumnType<Value, HasDefault> {
    if (typeof name !== "string" || name === "") throw new TypeError("renamedFrom takes the column's former name");
    return new ColumnType(this.spec, name);
  }
}

/** Column types by name. */
export type Schema = Readonly<Record<string, ColumnType>>;

/** The values of a schema's columns. */
export type Row<S extends Schema> = { -readonly [Name in keyof S]: S[Name]["inferred"]["value"] } & {};

type Defaulted<S extends Schema> = {
  [Name in keyof S]: S[Name]["inferred"]["hasDefault"] extends true ? Name : never;
}[keyof S];

/** A row to be written: columns that have a default may be left out. */
export type NewRow<S extends Schema> = Omit<Row<S>, Defaulted<S>> & Partial<Pick<Row<S>, Defaulted<S>>>;

export const MAX_DECIMAL_PRECISION = 18;

function required<Value>(shape: TypeShape): ColumnType<Value, false> {
  return new ColumnType({ ...shape, nullable: false, defaultValue: undefined });
}

/** The column types. Add `.nullable` or `.default(value)` to any of them. */
export const t = {
  /** A whole number, exact up to ±(2^53 − 1). Writing NaN, a fraction or an overflow aborts the transaction. */
  int: required<number>({ kind: "int" }),
  /** A signed 64-bit integer. */
  bigint: required<bigint>({ kind: "bigint" }),
  /** A 64-bit floating-point number. */
  float: required<number>({ kind: "float" }),
  /** True or false. */
  bool: required<boolean>({ kind: "bool" }),
  /** Text of any length. */
  text: required<string>({ kind: "text" }),
  /** Milliseconds since the epoch. It is read from dates in the usual forms and printed as ISO 8601 UTC. */
  timestamp: required<number>({ kind: "timestamp" }),
  /** Any JSON value. */
  json: required<Json>({ kind: "json" }),

  /** An exact number of up to `precision` (at most 18) digits, `scale` of them after the point. */
  decimal(precision: number, scale: number): ColumnType<Decimal, false> {
    const whole = Number.isInteger(precision) && Number.isInteger(scale);
    if (!whole || precision < 1 || precision > MAX_DECIMAL_PRECISION || scale < 0 || scale > precision) {
      throw new RangeError(
        `decimal(${precision}, ${scale}): the precision must be 1 to ${MAX_DECIMAL_PRECISION}, and the scale 0 to the precision`,
      );
    }
    return required({ kind: "decimal", precision, scale });
  },

  /** One of a fixed set of texts: `t.enum("buy", "sell")`. */
  enum<const Values extends readonly [string, ...string[]]>(...values: Values): ColumnType<Values[number], false> {
    if (values.length === 0 || values.some((value) => typeof value !== "string")) {
      throw new TypeError('An enum lists its values as text: t.enum("buy", "sell")');
    }
    if (new Set(values).size < values.length) throw new TypeError("An enum's values must differ");
    return required({ kind: "enum", values });
  },

  /** A list, for events only: `t.list(t.int)`, or `t.list({ sku: t.text, qty: t.int })` for a list of structs. */
  list<Element extends ColumnType | Schema>(element: Element): ColumnType<readonly ItemOf<Element>[], false> {
    const type = element instanceof ColumnType ? element : t.struct(element);
    return required({ kind: "list", element: type.spec });
  },

  /** Named fields within one column, for events only. */
  struct<S extends Schema>(fields: S): ColumnType<Readonly<Row<S>>, false> {
    return required({ kind: "struct", fields: fieldsOf(fields) });
  },
};

type ItemOf<Element> =
  Element extends ColumnType<infer Value> ? Value : Element extends Schema ? Readonly<Row<Element>> : never;

export function fieldsOf(schema: Schema): Field[] {
  if (typeof schema !== "object" || schema === null) throw new TypeError("Expected columns, such as { id: t.int }");
  return Object.entries(schema).map(([name, type]) => {
    if (!(type instanceof ColumnType)) throw new TypeError(`Column "${name}" needs a type, such as t.int or t.text`);
    if (name === "" || name === "__proto__") throw new TypeError(`A column can't be called "${name}"`);
    return { name, type: type.spec, ...(type.formerName !== undefined && { renamedFrom: type.formerName }) };
  });
}
