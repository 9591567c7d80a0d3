import type { UserFunction } from "./plan.ts";

export function requireFunction(value: unknown, what: string): UserFunction {
  if (typeof value !== "function") throw new TypeError(`${what} must be a function`);
  if (value.constructor.name === "AsyncFunction") {
    throw new TypeError(`${what} would return a promise: remove \`async\`, and bring outside data in with invoke`);
  }
  return value as UserFunction;
}

/** Adds a name to those that are taken. */
export function claimName(taken: Set<string>, name: unknown, what: string): string {
  if (typeof name !== "string" || name === "") throw new TypeError(`The name of ${what} must be text, and not empty`);
  if (taken.has(name)) throw new TypeError(`The name "${name}" is already taken: give ${what} another`);
  taken.add(name);
  return name;
}

/** The `renamedFrom` of some options. */
export function formerNameIn(options: unknown): string | undefined {
  const { renamedFrom } = (options ?? {}) as { renamedFrom?: unknown };
  if (renamedFrom === undefined || (typeof renamedFrom === "string" && renamedFrom !== "")) return renamedFrom;
  throw new TypeError("renamedFrom must be the former name, as text");
}
