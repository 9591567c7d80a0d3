export type * from "./batch-graph.ts";
export type * from "./description.ts";
export type * from "./metrics.ts";
export * from "./settings.ts";
export * from "./strategies.ts";
