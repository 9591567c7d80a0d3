import { Misfit } from "../columns/conform.ts";
import { typeName, type Field } from "../columns/field.ts";
import { UsageError } from "../errors.ts";
import { parseText } from "../formats/index.ts";

/** Values by name, as a user types them. */
export type TypedValues = Readonly<Record<string, string>>;

export function parseParameters(
  fields: readonly Field[],
  typed: TypedValues,
  what: string,
  standIn?: (field: Field) => unknown,
): Readonly<Record<string, unknown>> {
  const names = fields.map(({ name }) => name);
  const unknown = Object.keys(typed).find((name) => !names.includes(name));
  if (unknown !== undefined) throw unknownName(what, unknown, names);
  const entries = fields.map((field): [string, unknown] => {
    const { name, type } = field;
    if (Object.hasOwn(typed, name)) {
      const value = parseText(type, typed[name]);
      if (value instanceof Misfit) throw new UsageError(`The ${what} "${name}" (${typeName(type)}): ${value.cause}`);
      return [name, value];
    }
    if (type.defaultValue !== undefined) return [name, type.defaultValue];
    if (standIn) return [name, standIn(field)];
    throw new UsageError(`The ${what} "${name}" (${typeName(type)}) has no default, so it must be set`);
  });
  return Object.freeze(Object.fromEntries(entries));
}

export function unknownName(what: string, name: string, known: readonly string[]): UsageError {
  return new UsageError(
    `There is no ${what} "${name}". ${known.length ? `The job has: ${known.join(", ")}` : "The job has none"}`,
  );
}
