import { CqlError } from "../error.ts";
import type { CaseBranch, Expression } from "../expression.ts";
import type { Span } from "../types.ts";
import { arithmetic, negate } from "./arithmetic.ts";
import { asCondition, callOf, castTo, unify } from "./conversion.ts";
import { booleanLiteral, isBareNull, nullLiteral } from "./literals.ts";
import { sqlTypeName, typeOf } from "./sql-type.ts";

export type Resolver = (args: readonly Expression[], at: Span) => Expression;

const BOOL = { kind: "bool" } as const;
const TEXT = { kind: "text" } as const;

/** `unify` for values that will be compared. */
export function comparable(args: readonly Expression[], what: string, at: Span): Expression[] {
  const unified = unify(args, what, at);
  if (unified[0].type.kind !== "json") return unified;
  throw new CqlError("JSON values can't be compared", at, "Take a value out with Json_Value first.");
}

function comparison(name: string, args: readonly Expression[], at: Span): Expression {
  return callOf(name, comparable(args, name === "in" ? "In" : `The comparison ${name}`, at), BOOL, at);
}

function connective(kind: "and" | "or", operands: readonly Expression[], at: Span): Expression {
  const args = operands
    .map((operand) => asCondition(operand, kind === "and" ? "And" : "Or"))
    .flatMap((operand) => (operand.kind === kind ? operand.args : [operand]));
  return { kind, args, type: { kind: "bool", nullable: args.some(({ type }) => type.nullable) }, at };
}

function truthTest(value: boolean, operand: Expression, at: Span): Expression {
  const args = [asCondition(operand, value ? "Is True" : "Is False"), booleanLiteral(value, at)];
  return callOf("not", [callOf("is distinct from", args, BOOL, at, false)], BOOL, at);
}

function like(name: string, args: readonly Expression[], at: Span): Expression {
  const other = args.find(({ type }) => type.kind !== "text");
  if (other) {
    throw new CqlError(`Like works on TEXT, not ${sqlTypeName(other.type)}`, other.at, "Write Cast(… As TEXT).");
  }
  const escape = args.at(2);
  if (escape && (escape.kind !== "literal" || [...String(escape.value)].length !== 1)) {
    throw new CqlError("Escape takes one character in quotes", escape.at, "Write Escape '!'.");
  }
  return callOf(name, args, BOOL, at);
}

function concatenation(args: readonly Expression[], at: Span): Expression {
  if (!args.some(({ type }) => type.kind === "text")) {
    throw new CqlError("|| joins text, and neither side is TEXT", at, "Write Or for a condition, or use Concat.");
  }
  const texts = args.map((arg) => castTo(arg, TEXT));
  return callOf("||", texts, TEXT, at);
}

/** A searched Case. For `Case x When v`, pass `x = v` as each condition. */
export function caseOf(branches: readonly CaseBranch[], otherwise: Expression | null, at: Span): Expression {
  const results = unify([...branches.map(({ then }) => then), otherwise ?? nullLiteral(at)], "Case", at);
  const nullable = results.some(({ type }) => type.nullable);
  return {
    kind: "case",
    branches: branches.map(({ when }, index) => ({ when: asCondition(when, "When"), then: results[index] })),
    otherwise: results[branches.length],
    type: typeOf(results[0].type, nullable),
    at,
  };
}

function each(
  names: string,
  resolve: (name: string, ...call: Parameters<Resolver>) => Expression,
): [string, Resolver][] {
  return names.split(" ").map((name) => [name, (args, at) => resolve(name, args, at)]);
}

export const OPERATORS: ReadonlyMap<string, Resolver> = new Map<string, Resolver>([
  ...each("+ - * / %", arithmetic),
  ...each("= <> < <= > >= in", comparison),
  ...each("like ilike", like),
  ["!=", (args, at) => comparison("<>", args, at)],
  ["||", concatenation],
  ["negate", ([operand], at) => negate(operand, at)],
  ["and", (args, at) => connective("and", args, at)],
  ["or", (args, at) => connective("or", args, at)],
  ["not", ([operand], at) => callOf("not", [asCondition(operand, "Not")], BOOL, at)],
  [
    "is null",
    (args, at) => (isBareNull(args[0]) ? booleanLiteral(true, at) : callOf("is null", args, BOOL, at, false)),
  ],
  ["is true", ([operand], at) => truthTest(true, operand, at)],
  ["is false", ([operand], at) => truthTest(false, operand, at)],
  [
    "is distinct from",
    (args, at) => callOf("is distinct from", comparable(args, "Is Distinct From", at), BOOL, at, false),
  ],
  [
    "between",
    ([value, low, high], at) =>
      connective("and", [comparison(">=", [value, low], at), comparison("<=", [value, high], at)], at),
  ],
]);
