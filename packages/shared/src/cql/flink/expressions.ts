import type { Expression } from "../expression.ts";
import { refuse } from "../refusal.ts";
import type { Span } from "../types.ts";
import { translateCall } from "./calls.ts";
import { translateCast } from "./casts.ts";
import { quoteText, typeName } from "./sql-text.ts";
import { anyOf, infix, operand, whole, type Term } from "./term.ts";

/** What the columns and the time of an expression's row are called. */
export interface RowNames {
  column(index: number, at: Span): Term;
  time(at: Span): Term;
}

export function translateExpression(expression: Expression, row: RowNames): Term {
  const translate = (inner: Expression): Term => translateExpression(inner, row);
  switch (expression.kind) {
    case "column":
      return row.column(expression.index, expression.at);
    case "time":
      return row.time(expression.at);
    case "literal":
      return literal(expression);
    case "and":
    case "or":
      return connective(expression.kind, expression.args.map(translate));
    case "case": {
      const branches = expression.branches.map(({ when, then }) => [translate(when), translate(then)] as const);
      return searchedCase(branches, translate(expression.otherwise));
    }
    case "cast":
      return withFailures([translate(expression.arg)], ([arg]) => translateCast(expression, arg));
    case "call":
      return withFailures(expression.args.map(translate), (args) => translateCall(expression, args));
  }
}

/** The conditions of a WHERE that keeps a row if the predicate holds and doesn't fail. */
export function conditionsOf(predicate: Expression, row: RowNames): string[] {
  const conjuncts = predicate.kind === "and" ? predicate.args : [predicate];
  return conjuncts.flatMap((conjunct) => {
    const term = translateExpression(conjunct, row);
    return [conjunct.kind === "or" ? operand(term) : term.sql, ...succeeds([term])];
  });
}

/** The condition under which none of these fails, if one can. */
export function succeeds(terms: readonly Term[]): string[] {
  const fails = anyOf(terms.map((term) => term.fails));
  return fails === null ? [] : [`(${fails}) IS NOT TRUE`];
}

function withFailures(args: Term[], make: (args: Term[]) => Term): Term {
  const term = make(args);
  return { ...term, fails: anyOf([...args, term].map(({ fails }) => fails)) };
}

function literal({ type, value, at }: Extract<Expression, { kind: "literal" }>): Term {
  if (value === null) return whole(`CAST(NULL AS ${typeName(type)})`);
  if (typeof value === "boolean") return whole(value ? "TRUE" : "FALSE");
  if (type.kind === "json") refuse("Flink has no JSON type", at);
  if (type.kind === "text") return { ...whole(quoteText(String(value))), isNarrow: true };
  if (!Number.isFinite(Number(value))) refuse("Flink orders NaN and the infinities differently", at);
  const digits =
    type.kind === "float"
      ? String(value)
          .replace(/^[^e]*$/, "$&e0")
          .toUpperCase()
      : String(value);
  return { ...(digits.startsWith("-") ? infix(digits) : whole(digits)), isNarrow: type.kind !== "float" };
}

/** An operand is reached only if none before it has settled the result. */
function connective(kind: "and" | "or", args: readonly Term[]): Term {
  const unsettled = kind === "and" ? "IS NOT FALSE" : "IS NOT TRUE";
  const failures = args.map(
    ({ fails }, at) =>
      fails && [...args.slice(0, at).map((earlier) => `${operand(earlier)} ${unsettled}`), `(${fails})`].join(" AND "),
  );
  return { ...infix(args.map(operand).join(` ${kind.toUpperCase()} `)), fails: anyOf(failures) };
}

function searchedCase(branches: readonly (readonly [when: Term, then: Term])[], otherwise: Term): Term {
  const arms = branches.map(([when, then]) => `WHEN ${when.sql} THEN ${then.sql}`);
  const failingArms = branches.flatMap(([when, then]) => [
    ...(when.fails ? [`WHEN ${when.fails} THEN TRUE`] : []),
    `WHEN ${when.sql} THEN ${then.fails ?? "FALSE"}`,
  ]);
  const canFail = [...branches.flat(), otherwise].some(({ fails }) => fails !== null);
  return {
    ...whole(`CASE ${arms.join(" ")} ELSE ${otherwise.sql} END`),
    isNarrow: [...branches.map(([, then]) => then), otherwise].every(({ isNarrow }) => isNarrow),
    fails: canFail ? `CASE ${failingArms.join(" ")} ELSE ${otherwise.fails ?? "FALSE"} END` : null,
  };
}
