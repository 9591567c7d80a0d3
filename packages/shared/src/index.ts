export type * from "./batch-graph.ts";
export * from "./database-url.ts";
export type * from "./description.ts";
export * from "./invocation.ts";
export type * from "./metrics.ts";
export * from "./schemes.ts";
export * from "./settings.ts";
export * from "./strategies.ts";
