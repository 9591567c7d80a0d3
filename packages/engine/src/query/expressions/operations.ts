import { sameShape, sqlTypeName, type Expression, type SqlType } from "@millrace/shared/cql/core";
import { MAX_TIMESTAMP } from "../../columns/conform.ts";
import type { Decimal } from "../../columns/decimal.ts";
import type { GeneratedCode } from "../../user-code/generated-code.ts";
import { converterOf } from "./casts.ts";
import { literalCell } from "./cell.ts";
import { comparisonCode, COMPARISONS } from "./comparisons.ts";
import { DIVISION_BY_ZERO, exactFunctionOf } from "./exact-numbers.ts";
import { MATCHING_FUNCTIONS } from "./matching-functions.ts";
import { NUMBER_FUNCTIONS, roundingOf } from "./number-functions.ts";
import type { ScalarFunction } from "./scalar-function.ts";
import { TEXT_FUNCTIONS } from "./text-functions.ts";
import { TIME_FUNCTIONS } from "./time-functions.ts";

/** Code for a call or cast whose arguments aren't NULL. */
export interface Operation {
  readonly code: string;
  /** A test of the result or the arguments, for a failure that needs no details. */
  readonly fault?: { when(result: string): string; readonly message: string };
  readonly mayMisfit?: boolean;
}

type Call = Expression & { kind: "call" };

export function operationOf(expression: Expression, cells: readonly string[], code: GeneratedCode): Operation {
  const invoke = (implementation: ScalarFunction, hint: string): Operation => ({
    code: `${code.constant(implementation, hint)}(${cells.join(", ")})`,
    mayMisfit: true,
  });
  if (expression.kind === "cast") {
    const [from, to] = [expression.arg.type, expression.type];
    return keepsCell(from, to) ? { code: cells[0] } : invoke(converterOf(from, to), "convert");
  }
  const call = expression as Call;
  return inlineOperation(call, cells, code) ?? invoke(functionOf(call), "apply");
}

function keepsCell(from: SqlType, to: SqlType): boolean {
  const isWholeNumber = from.kind === "int" || from.kind === "timestamp" || from.kind === "bool";
  return sameShape(from, to) || (isWholeNumber && (to.kind === "int" || to.kind === "float"));
}

function functionOf({ name, args, type }: Call): ScalarFunction {
  const operand = args.at(0)?.type;
  const literals = args.map((arg) => (arg.kind === "literal" ? arg.value : undefined));
  const specialized = (TIME_FUNCTIONS[name] ?? MATCHING_FUNCTIONS[name])?.(literals, args[0].type);
  const found =
    specialized ??
    TEXT_FUNCTIONS[name] ??
    (operand && (roundingOf(name, operand, type) ?? exactFunctionOf(name, operand, type))) ??
    NUMBER_FUNCTIONS[name];
  if (!found) throw new Error(`The function ${name} has no implementation`);
  return found;
}

/** The operators that are worth writing out. Adding zero turns −0 into 0. */
function inlineOperation({ name, args, type }: Call, [a, b]: readonly string[], code: GeneratedCode): Operation | null {
  if (name in COMPARISONS) return { code: `${comparisonCode(name, args[0].type, a, b, code)} ? 1 : 0` };
  if (name === "not") return { code: `1 - ${a}` };
  const isWhole = type.kind === "int" || type.kind === "timestamp";
  if (!isWhole && type.kind !== "float") return null;
  const byZero = { when: () => `${b} === 0`, message: DIVISION_BY_ZERO.cause };
  const limit = type.kind === "int" ? Number.MAX_SAFE_INTEGER : MAX_TIMESTAMP;
  const overflow = {
    when: (result: string) => `Math.abs(${result}) > ${limit}`,
    message: `The result of ${name} overflows ${sqlTypeName(type)}`,
  };
  const factor = args.at(1);
  if (name === "*" && factor?.kind === "literal" && factor.type.kind === "decimal") {
    // Whole numbers multiply exactly, which leaves one rounding in place of two.
    const { units, scale } = literalCell(factor) as Decimal;
    return {
      code: `${a} * ${code.constant(Number(units), "units")} / ${code.constant(Number(`1e${scale}`), "scale")} + 0`,
    };
  }
  switch (name) {
    case "negate":
      return { code: `0 - ${a}` };
    case "+":
    case "-":
    case "*":
      return isWhole ? { code: `${a} ${name} ${b} + 0`, fault: overflow } : { code: `${a} ${name} ${b}` };
    case "/":
      return { code: isWhole ? `Math.trunc(${a} / ${b}) + 0` : `${a} / ${b}`, fault: byZero };
    case "%":
      // Exact below 2^53, and several times as fast as % on doubles.
      return { code: isWhole ? `${a} - Math.trunc(${a} / ${b}) * ${b}` : `${a} % ${b}`, fault: byZero };
    default:
      return null;
  }
}
