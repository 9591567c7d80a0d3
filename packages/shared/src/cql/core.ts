// All of the language but its parser, for code that only works on plans and should load quickly.
export * from "./error.ts";
export type * from "./expression.ts";
export * from "./functions/index.ts";
export * from "./plan.ts";
export type * from "./row-pattern.ts";
export type * from "./script.ts";
export type * from "./types.ts";
export { scan } from "./algebra/nodes.ts";
export { signatureOf } from "./algebra/signature.ts";
export { clocksOf, mapInputs, nodesOf } from "./algebra/walk.ts";
export { explain } from "./analysis/explain.ts";
export { labelOf } from "./analysis/labels.ts";
export { isCurrentRow, looksBeforeMatch } from "./analysis/pattern-reach.ts";
export { warningsOf } from "./analysis/warnings.ts";
export { essenceOf } from "./optimizer/essence.ts";
export { optimize } from "./optimizer/optimize.ts";
export { positionOf } from "./position.ts";
export { KEYWORDS } from "./syntax/keywords.ts";
