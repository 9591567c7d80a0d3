export * from "./error.ts";
export type * from "./expression.ts";
export * from "./functions/index.ts";
export * from "./plan.ts";
export type * from "./row-pattern.ts";
export type * from "./script.ts";
export type * from "./types.ts";
