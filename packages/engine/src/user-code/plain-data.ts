import { MAX_NESTING, NESTING_LIMIT } from "@millrace/shared/limits";
import { isPlainObject, setMember } from "../columns/conform.ts";
import { Decimal } from "../columns/decimal.ts";
import { Cursor } from "./cursor.ts";

/**
 * A frozen deep copy of a value that user code hands on. Every strategy makes one, `serial` included, so that a job
 * behaves the same whether or not the value has to cross a thread.
 */
export function plainData(value: unknown, depth = 0): unknown {
  if (typeof value === "function" || typeof value === "symbol") throw notPlain(`a ${typeof value}`);
  if (typeof value !== "object" || value === null || value instanceof Decimal) return value;
  if (depth >= MAX_NESTING) throw new TypeError(`A value is nested deeper than the limit of ${NESTING_LIMIT}`);
  if (Array.isArray(value)) return Object.freeze(Array.from(value, (item) => plainData(item, depth + 1)));
  // A cursor still stands where it did during the call, so it is copied like an object.
  if (!isPlainObject(value) && !(value instanceof Cursor)) {
    refusePromise(value);
    throw notPlain(`a ${value.constructor?.name ?? "class instance"}`);
  }
  const copy: Record<string, unknown> = {};
  const members = value as Record<string, unknown>;
  for (const name of Object.keys(members)) setMember(copy, name, plainData(members[name], depth + 1));
  return Object.freeze(copy);
}

export function refusePromise(value: unknown): void {
  if (!(value instanceof Promise)) return;
  // Nobody will await it, and an unhandled rejection would end the process.
  value.catch(() => {});
  throw new TypeError("A job's function returned a promise: remove `async`, and bring outside data in with invoke");
}

/** A predicate's answer, where it isn't a boolean already. */
export function truthOf(value: unknown): boolean {
  refusePromise(value);
  return Boolean(value);
}

function notPlain(what: string): TypeError {
  return new TypeError(
    `Can't pass on ${what}: use numbers, text, booleans, bigints, decimals, arrays and plain objects`,
  );
}
