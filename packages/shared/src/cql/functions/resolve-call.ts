import { CqlError, WINDOW_ADVICE } from "../error.ts";
import type { Expression } from "../expression.ts";
import type { Span } from "../types.ts";
import { nullAsInt } from "./arithmetic.ts";
import { CATALOG, FUNCTIONS, type FunctionEntry } from "./catalog.ts";
import { callOf, castTo } from "./conversion.ts";
import { isBareNull, textLiteral } from "./literals.ts";
import { OPERATORS } from "./operators.ts";
import { OWN_RULES } from "./own-rules.ts";
import { closestName } from "./spelling.ts";
import { isNumeric, sqlTypeName, type Kind, type PlainKind } from "./sql-type.ts";
import { checkRegexp, jsonPathSteps } from "./text-arguments.ts";
import { TIME_ARGUMENTS } from "./time-arguments.ts";

/** The kinds that a parameter takes besides its own. */
const WIDENS_FROM: Readonly<Record<string, readonly Kind[]>> = {
  int: ["bigint"],
  float: ["int", "bigint", "decimal"],
  timestamp: ["int", "bigint"],
};
const WRITTEN_OUT: Readonly<Record<string, (text: string, at: Span) => string>> = {
  ...TIME_ARGUMENTS,
  path: (text, at) => (jsonPathSteps(text, at), text),
};
const WINDOW_FUNCTION = /^(tumble|hop|cumulate|session|window)(_start|_end)?$/;
const NOT_REPEATABLE = /^(now|current_(timestamp|date|time)|localtimestamp|proctime|rand|random|uuid)$/;
const AGGREGATE_NAMES = ["Count", "Sum", "Avg", "Min", "Max", "Stddev", "Variance"];

export function checkFunctionName(name: string, at: Span): void {
  if (!OPERATORS.has(name.toLowerCase()) && !CATALOG.has(name.toLowerCase())) throw unknownFunction(name, at);
}

/** A typed call of an operator or scalar function, with its arguments converted. */
export function resolveCall(name: string, args: readonly Expression[], at: Span): Expression {
  const operator = OPERATORS.get(name.toLowerCase());
  if (operator) return operator(args, at);
  const entry = CATALOG.get(name.toLowerCase());
  if (!entry) throw unknownFunction(name, at);

  const [parameterList, result] = entry.types.split(": ");
  const parameters = parameterList.split(" ").filter(Boolean);
  const least = parameters.filter((parameter) => !/[?*]$/.test(parameter)).length;
  const most = parameterList.endsWith("*") ? Infinity : parameters.length;
  if (args.length < least || args.length > most) {
    const count = least === most ? `${least}` : most === Infinity ? `at least ${least}` : `${least} or ${most}`;
    const message = `${entry.name} takes ${count} argument${/\b1$/.test(count) ? "" : "s"}, not ${args.length}`;
    throw new CqlError(message, at, `Write ${entry.signature}.`);
  }
  const converted = args.map((arg, index) =>
    convertArgument(entry, parameters[Math.min(index, parameters.length - 1)].replace(/[?*]$/, ""), arg),
  );
  const key = entry.name.toLowerCase();
  if (result === "own") return OWN_RULES[key](converted, at);
  const shape = { kind: result.replace("?", "") as PlainKind };
  return callOf(key, converted, shape, at, result.endsWith("?") || undefined);
}

function convertArgument(entry: FunctionEntry, parameter: string, arg: Expression): Expression {
  const { type, at } = arg;
  const text = arg.kind === "literal" && type.kind === "text" ? (arg.value as string | null) : null;
  const refuse = (wanted: string, hint = ""): CqlError =>
    new CqlError(`${entry.name} needs ${wanted}`, at, `Write ${entry.signature}${hint}.`);

  if (parameter in WRITTEN_OUT) {
    if (text === null) throw refuse(`its ${parameter} written out in quotes`);
    return textLiteral(WRITTEN_OUT[parameter](text, at), at);
  }
  if (parameter === "any" || (parameter === "json" && type.kind === "text")) return arg;
  if (parameter === "number") {
    if (isNumeric(type) || isBareNull(arg)) return nullAsInt(arg);
    throw refuse(`a number here, not ${sqlTypeName(type)}`, type.kind === "timestamp" ? ", or use Date_Trunc" : "");
  }
  if (parameter === "regexp" && text !== null) checkRegexp(text, at);
  const shape = { kind: (parameter === "regexp" ? "text" : parameter) as PlainKind };
  const adapts = isBareNull(arg) || (shape.kind === "timestamp" && text !== null);
  if (adapts || type.kind === shape.kind || WIDENS_FROM[shape.kind]?.includes(type.kind)) return castTo(arg, shape);
  const wanted = sqlTypeName(shape);
  throw refuse(`${wanted} here, not ${sqlTypeName(type)}`, `, with Cast(… As ${wanted}) if need be`);
}

function unknownFunction(name: string, at: Span): CqlError {
  if (NOT_REPEATABLE.test(name.toLowerCase())) {
    const message = `There is no ${name}(), since a query's result depends on its input alone`;
    return new CqlError(message, at, "For the time of a stream's element, write Ts(stream).");
  }
  if (WINDOW_FUNCTION.test(name.toLowerCase()))
    return new CqlError(`There is no function called ${name}`, at, WINDOW_ADVICE);
  const closest = closestName(name, [...FUNCTIONS.map((entry) => entry.name), ...AGGREGATE_NAMES]);
  return new CqlError(`There is no function called ${name}`, at, closest && `Did you mean ${closest}?`);
}
