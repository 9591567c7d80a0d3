import type { Expression } from "../expression.ts";
import { sqlTypeName } from "../functions/sql-type.ts";
import { refuse } from "../refusal.ts";
import { quoteText, typeName } from "./sql-text.ts";
import { cast, infix, operand, whole, type Term } from "./term.ts";

const ISO_8601 = "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'";

export function translateCast(
  { type: to, arg: { type: from }, at }: Extract<Expression, { kind: "cast" }>,
  arg: Term,
): Term {
  const kinds = [from.kind, to.kind];
  if (from.kind === "timestamp" && to.kind === "text")
    return whole(`DATE_FORMAT(TO_TIMESTAMP_LTZ(${arg.sql}, 3), ${quoteText(ISO_8601)})`);
  if (from.kind === "text" || kinds.includes("json") || (from.kind === "float" && to.kind === "text")) {
    const message = `Flink converts ${sqlTypeName(from)} to ${sqlTypeName(to)} by other rules`;
    refuse(message, at, "Declare the column with the type that you need.");
  }
  if (typeName(from) === typeName(to)) return arg;
  if (to.kind === "bool") return infix(`${operand(arg)} <> 0`);
  if (from.kind === "bool" && to.kind === "text") return whole(`LOWER(${cast(arg.sql, to).sql})`);
  return cast(arg.sql, to);
}
