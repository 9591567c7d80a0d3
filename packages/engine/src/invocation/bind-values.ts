import { conform, Misfit } from "../columns/conform.ts";
import { Decimal } from "../columns/decimal.ts";
import type { Field, TypeSpec } from "../columns/field.ts";
import { formatText } from "../formats/index.ts";
import type { SqlPlan } from "../plan/invocation-plan.ts";
import type { Bound } from "./database.ts";

type Values = Readonly<Record<string, unknown>>;

/** SQLite would cut the text short at U+0000, and both drivers would replace half a surrogate pair. */
const UNFIT_CHARACTER = /[\0\p{Surrogate}]/u;
const JSON_TYPE: TypeSpec = { kind: "json", nullable: true, defaultValue: undefined };

/** Finds each placeholder's value among `given`, or else in the event. The function throws if one can't be bound. */
export function valueBinder(
  { statements }: SqlPlan,
  eventFields: readonly Field[],
): (event: Values, given: Values | null) => Bound[][] {
  const types = new Map(eventFields.map(({ name, type }) => [name, type]));
  const bind = (name: string, event: Values, given: Values | null): Bound => {
    const type = types.get(name);
    const isGiven = given !== null && Object.hasOwn(given, name);
    const bound = type && !isGiven ? bindColumn(type, event[name]) : bindValue(isGiven ? given[name] : undefined);
    if (bound instanceof Misfit) throw new TypeError(`Can't bind :${name}: ${bound.cause}`);
    const unfit = typeof bound === "string" && UNFIT_CHARACTER.exec(bound)?.[0];
    if (unfit) {
      const code = unfit.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0");
      throw new TypeError(`Can't bind :${name}: SQL text can't hold the character U+${code}`);
    }
    return bound;
  };
  return (event, given) => statements.map(({ names }) => names.map((name) => bind(name, event, given)));
}

function bindColumn(type: TypeSpec, value: unknown): Bound {
  if (value === null) return null;
  switch (type.kind) {
    case "int":
      return BigInt(value as number);
    case "timestamp":
    case "json":
    case "list":
    case "struct":
      return formatText(type, value);
    default:
      return value as Bound;
  }
}

function bindValue(value: unknown): Bound | Misfit {
  if (value === null || value instanceof Decimal) return value;
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? new Misfit("it is no date") : value.toISOString();
  switch (typeof value) {
    case "number":
      return Number.isSafeInteger(value) ? BigInt(value) : value;
    case "bigint":
      return conform({ ...JSON_TYPE, kind: "bigint" }, value) as bigint | Misfit;
    case "boolean":
    case "string":
      return value;
    default: {
      const json = conform(JSON_TYPE, value);
      return json instanceof Misfit ? json : JSON.stringify(json);
    }
  }
}
