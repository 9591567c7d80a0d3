import { CqlError } from "../error.ts";
import type { AggregateFunction } from "../expression.ts";
import type { Span, SqlType } from "../types.ts";
import { isNumeric, MAX_COMPUTED_PRECISION, sqlTypeName, typeOf } from "./sql-type.ts";

/** An aggregate's result, which may be NULL for all but Count. The argument is null for Count(*), and is never cast. */
export function aggregateType(
  aggregate: AggregateFunction,
  argument: SqlType | null,
  at: Span = { from: 0, to: 0 },
): SqlType {
  if (aggregate === "count") return { kind: "int", nullable: false };
  const name = aggregate.replace(/(?<=^|_)./g, (letter) => letter.toUpperCase());
  if (argument === null) throw new CqlError(`${name} needs a value, not *`, at, `Name a column, as in ${name}(price).`);
  const picksOne = aggregate === "min" || aggregate === "max";
  if (aggregate === "single" || (picksOne && argument.kind !== "json")) return typeOf(argument, true);
  if (!isNumeric(argument)) {
    const suggestion =
      argument.kind === "bool"
        ? "To count the rows where it holds, write Count(*) Filter (Where …)."
        : "Convert it to a number first, as in Cast(… As DOUBLE).";
    throw new CqlError(`${name} doesn't work on ${sqlTypeName(argument)}`, at, suggestion);
  }
  if (aggregate !== "sum") return { kind: "float", nullable: true };
  return typeOf(argument.kind === "decimal" ? { ...argument, precision: MAX_COMPUTED_PRECISION } : argument, true);
}
