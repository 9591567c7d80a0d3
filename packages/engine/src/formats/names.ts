import type { Field } from "../columns/field.ts";
import { InputError } from "../errors.ts";
import { quoted } from "./bytes/text.ts";
import type { Target } from "./request.ts";

const MAX_LISTED_NAMES = 30;

/** A name without what matching ignores: case, outer spaces, and space against underscore. */
export function looseName(name: string): string {
  return name.trim().normalize().toLowerCase().replace(/\s+/g, "_");
}

/** Whether an input must have the field. Live JSON has no header to tell by, and a field may be rare in it. */
export function isRequired({ type, mustAppear = false }: Field, isLiveJson = false): boolean {
  return type.defaultValue === undefined || (mustAppear && !isLiveJson);
}

/** Finds the field that a name in the input stands for. */
export class FieldNames {
  private readonly exact: Map<string, number>;
  private readonly loose: Map<string, number>;

  constructor(readonly names: readonly string[]) {
    this.exact = new Map(names.map((name, index) => [name, index]));
    this.loose = new Map(names.map((name, index) => [looseName(name), index] as const).reverse());
  }

  /** −1 for an extra field. */
  indexOf(name: string): number {
    return this.exact.get(name) ?? this.exact.get(name.trim()) ?? this.loose.get(looseName(name)) ?? -1;
  }
}

export function missingColumns(target: Target, missing: readonly Field[], found: readonly string[]): InputError {
  const lacks = `${missing.length === 1 ? "column" : "columns"} ${missing.map(({ name }) => `"${name}"`).join(", ")}`;
  return new InputError(`${target.label} lacks the ${lacks}, which "${target.input}" needs.${itHas(found)}`);
}

/** A sentence to end a message with, if there are names to list. */
export function itHas(found: readonly string[]): string {
  const listed = found.slice(0, MAX_LISTED_NAMES).map(quoted).join(", ");
  return found.length === 0 ? "" : ` It has ${listed}${found.length > MAX_LISTED_NAMES ? " and more" : ""}.`;
}
