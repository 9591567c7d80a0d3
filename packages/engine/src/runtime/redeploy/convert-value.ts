import { conform, Misfit } from "../../columns/conform.ts";
import { decimal, type Decimal } from "../../columns/decimal.ts";
import { typeName, type Field, type TypeSpec } from "../../columns/field.ts";
import { formerOf } from "../../plan/former-names.ts";

type Kind = TypeSpec["kind"];
type Numeric = number | bigint | Decimal;

const NUMBERS: readonly Kind[] = ["int", "bigint", "float", "decimal"];
/** Within each of these a value is the same thing under every type. */
const FAMILIES: readonly (readonly Kind[])[] = [
  ["int", "timestamp"],
  ["text", "enum"],
  ...(["int", "float", "bool", "text", "enum"] as const).map((kind) => [kind, "json"] as const),
];

/** The very same value under another type, or a Misfit. Nothing is rounded, parsed or printed. */
export function convertValue(from: TypeSpec, to: TypeSpec, value: unknown): unknown {
  if (value === null) return conform(to, null);
  if (from.kind === "list" && to.kind === "list")
    return conformAll(
      to,
      (value as unknown[]).map((item) => convertValue(from.element, to.element, item)),
    );
  if (from.kind === "struct" && to.kind === "struct") return convertStruct(from.fields, to, value as object);
  if (from.kind !== to.kind && NUMBERS.includes(from.kind) && NUMBERS.includes(to.kind))
    return convertNumber(value as Numeric, to);
  if (from.kind === to.kind || FAMILIES.some((kinds) => kinds.includes(from.kind) && kinds.includes(to.kind)))
    return conform(to, value);
  return new Misfit(`no ${from.kind} is a ${to.kind}`);
}

function convertNumber(value: Numeric, to: TypeSpec): unknown {
  const inexact = (): Misfit => new Misfit(`${value.toString()} isn't exactly a value of ${typeName(to)}`);
  if (typeof value === "number" && !Number.isFinite(value)) return inexact();
  const exact = exactly(value);
  if (to.kind === "decimal") return conform(to, exact);
  const number = to.kind === "bigint" ? exact.round(0, "down").units : exact.toNumber();
  return exactly(number).equals(exact) ? conform(to, number) : inexact();
}

/** A fraction counts as the digits that it prints as. A large whole number prints fewer digits than it has. */
function exactly(value: Numeric): Decimal {
  if (typeof value !== "number") return decimal(value);
  return decimal(Number.isInteger(value) ? BigInt(value) : String(value));
}

function convertStruct(from: readonly Field[], to: TypeSpec & { kind: "struct" }, value: object): unknown {
  const members = to.fields.map((field) => {
    const old = formerOf(field, from, to.fields);
    return old ? convertValue(old.type, field.type, value[old.name as keyof object]) : undefined;
  });
  const misfit = members.find((member) => member instanceof Misfit);
  return misfit ?? conform(to, Object.fromEntries(to.fields.map(({ name }, at) => [name, members[at]])));
}

function conformAll(to: TypeSpec, items: readonly unknown[]): unknown {
  return items.find((item) => item instanceof Misfit) ?? conform(to, items);
}
