/*
 * Types every operator and scalar function. `resolveCall` takes a function's name in any case, and these for syntax:
 *
 *   a + b, - * / % ||, = <> < <= > >=   the operator itself       -a                     "negate"
 *   a And b, a Or b, Not a              "and", "or", "not"        a Is Null              "is null"
 *   a Is Distinct From b                "is distinct from"        a Is True, Is False    "is true", "is false"
 *   a In (b, c, …)                      "in" (a, b, c, …)         a Between b And c      "between" (a, b, c)
 *   a Like b [Escape c]                 "like", "ilike" (a, b[, c])
 *   Extract(Hour From t)                "extract" ('hour', t)     Position(a In b)       "position" (a, b)
 *   Substring(a From b [For c])         "substring" (a, b[, c])
 *   Trim([Both|Leading|Trailing] [c] From a)    "trim", "ltrim", "rtrim" (a[, c])
 *   Interval '5' Minute                 an INT literal of milliseconds; months and years are "add_months" (t, n)
 *   Timestamp '2024-01-31 12:00'        castTo(textLiteral(…), { kind: "timestamp" })
 *
 * The negated forms (Is Not Null, Not In, Not Like, …) are "not" around these. Every fault is a CqlError.
 */
export { aggregateType } from "./aggregate-type.ts";
export { FUNCTIONS, type FunctionInfo } from "./catalog.ts";
export { asCondition, castTo, commonType, unify } from "./conversion.ts";
export { formatExpression } from "./format.ts";
export { booleanLiteral, nullLiteral, numberLiteral, textLiteral } from "./literals.ts";
export { caseOf } from "./operators.ts";
export { checkFunctionName, resolveCall } from "./resolve-call.ts";
export { closestName } from "./spelling.ts";
export { sameShape, sqlTypeName } from "./sql-type.ts";
export { DATE_FORMAT_TOKEN, type TimeField, type TimeUnit } from "./time-arguments.ts";
export { jsonPathSteps, regexpOf } from "./text-arguments.ts";
