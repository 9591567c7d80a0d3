import { MAX_COMPUTED_PRECISION } from "../functions/sql-type.ts";
import { refuse } from "../refusal.ts";
import type { Call, CallRules } from "./calls.ts";
import { cast, infix, operand, whole, widened, type Term } from "./term.ts";
import { writtenOut } from "./written-out.ts";

function arithmetic([left, right]: readonly Term[], { name, type, args, at }: Call): Term {
  const sql = `${operand(right.isNarrow ? widened(left, args[0].type) : left)} ${name} ${operand(right)}`;
  if (type.kind === "decimal" && type.precision === MAX_COMPUTED_PRECISION && name === "*")
    refuse("Flink rounds a product of so many digits differently", at, "Cast its factors to smaller types.");
  // An INT times a written fraction is exact, and then rounded once.
  return type.kind === "decimal" || args[1].type.kind === "decimal" ? cast(sql, type) : infix(sql);
}

function division([left, right]: readonly Term[], { name, type, args, at }: Call): Term {
  if (type.kind === "decimal" && name === "/")
    refuse("Flink rounds a quotient of DECIMALs differently", at, "Cast one side to DOUBLE.");
  if (type.kind === "float" && name === "%") refuse("Flink has no remainder of DOUBLEs", at);
  const isSafe = args[1].kind === "literal" && Number(args[1].value) !== 0;
  const divisor = isSafe ? right : whole(`NULLIF(${right.sql}, 0)`);
  const dividend = widened(left, args[0].type);
  const term =
    name === "/"
      ? infix(`${operand(dividend)} / ${operand(divisor)}`)
      : { ...whole(`MOD(${dividend.sql}, ${divisor.sql})`), isNarrow: right.isNarrow || type.kind === "decimal" };
  return { ...term, fails: isSafe ? null : `${operand(left)} IS NOT NULL AND ${operand(right)} = 0` };
}

function rounding(name: string): CallRules[string] {
  return ([value], { args, type, at }) => {
    const digits = writtenOut<number>(args[1], "the number of digits");
    if (type.kind !== "float" && type.kind !== "decimal" && digits >= 0) return value;
    if (name !== "ROUND" && digits !== 0) refuse("On Flink, only Round takes a number of digits", at);
    const number = widened(value, args[0].type).sql;
    return cast(name === "ROUND" ? `ROUND(${number}, ${digits})` : `${name}(${number})`, type);
  };
}

function partial(name: string, outsideDomain: string): CallRules[string] {
  return ([value]) => {
    const fails = `${operand(value)} ${outsideDomain}`;
    // Flink would give NaN, on which Round fails the job.
    return { ...whole(`${name}(CASE WHEN NOT (${fails}) THEN ${value.sql} END)`), fails };
  };
}

export const NUMBER_CALLS: CallRules = {
  "+": arithmetic,
  "-": arithmetic,
  "*": arithmetic,
  "/": division,
  "%": division,
  negate: ([value], { type }) => infix(`-${operand(widened(value, type))}`),
  abs: ([value], { type }) => whole(`ABS(${widened(value, type).sql})`),
  sign: ([value], { type }) => cast(`SIGN(${value.sql})`, type),
  round: rounding("ROUND"),
  floor: rounding("FLOOR"),
  ceil: rounding("CEIL"),
  sqrt: partial("SQRT", "< 0"),
  ln: partial("LN", "<= 0"),
  log10: partial("LOG10", "<= 0"),
  ...Object.fromEntries(
    ["exp", "sin", "cos", "atan"].map((name) => [
      name,
      ([value]: readonly Term[]) => whole(`${name.toUpperCase()}(${value.sql})`),
    ]),
  ),
};
