// The model's column types. Of the engine it shares only Decimal, which has tests of its own.
import { Decimal } from "@millrace/engine/api";

/** Begins a reason whose wording is the engine's. The names that follow are those of which it must mention one. */
export const ENGINE_WORDING = "\u0001";
export const MISFIT = Symbol("misfit");

class Type {
  constructor(
    readonly check,
    readonly fallback = undefined,
    readonly allowsNull = false,
  ) {}

  get nullable() {
    return new Type(this.check, this.fallback ?? null, true);
  }

  default(value) {
    return new Type(this.check, this.fit(value), this.allowsNull);
  }

  /** The value as it is stored, or MISFIT. */
  fit(value) {
    if (value === undefined) return this.fallback === undefined ? MISFIT : this.fallback;
    return value === null && this.allowsNull ? null : this.check(value);
  }
}

const where = (holds) => new Type((value) => (holds(value) ? value : MISFIT));
const whole = (limit) =>
  new Type((value) => (Number.isInteger(value) && Math.abs(value) <= limit ? value + 0 : MISFIT));

export const t = {
  int: whole(2 ** 53 - 1),
  timestamp: whole(8.64e15),
  bigint: where((value) => typeof value === "bigint" && value >= -(2n ** 63n) && value < 2n ** 63n),
  float: where((value) => typeof value === "number"),
  bool: where((value) => typeof value === "boolean"),
  text: where((value) => typeof value === "string"),
  json: new Type((value) => (typeof value === "bigint" ? MISFIT : copy(value))),
  enum: (...values) => where((value) => values.includes(value)),
  decimal: (precision, scale) =>
    new Type((value) => {
      if (!(value instanceof Decimal)) return MISFIT;
      const [scaled, divisor] = [value.units * 10n ** BigInt(scale), 10n ** BigInt(value.scale)];
      const digits = String(scaled / divisor).replace("-", "").length;
      return scaled % divisor === 0n && digits <= precision ? new Decimal(scaled / divisor, scale) : MISFIT;
    }),
  struct: (schema) => new Type((value) => fitRow(schema, value).row ?? MISFIT),
  list: (element) =>
    new Type((value) => {
      const items = value.map((item) => (element instanceof Type ? element : t.struct(element)).fit(item));
      return items.includes(MISFIT) ? MISFIT : items;
    }),
};

/** `{ row }`, or `{ misfit }` with the name of the first column that doesn't fit. */
export function fitRow(schema, values) {
  const row = {};
  for (const name of Object.keys(schema)) {
    row[name] = schema[name].fit(values[name]);
    if (row[name] === MISFIT) return { misfit: name };
  }
  return { row };
}

export function copy(value) {
  if (typeof value !== "object" || value === null || value instanceof Decimal) return value;
  if (Array.isArray(value)) return Object.freeze(value.map(copy));
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([name, member]) => [name, copy(member)])));
}

export function milliseconds(duration) {
  if (typeof duration === "number") return duration;
  const unit = { ms: 1, s: 1000, m: 60_000 }[duration.replace(/[\d ]/g, "")];
  return parseInt(duration) * unit;
}
