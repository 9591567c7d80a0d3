/** How an invoke operator makes its calls. All but `atsi` keep results in the order of their events. */
export const SCHEMES = ["adaptive", "stsi", "atsi", "opatsi"] as const;
export type Scheme = (typeof SCHEMES)[number];
/** What is in force at one moment: `adaptive` is always one of `stsi` and `opatsi`. */
export type FixedScheme = Exclude<Scheme, "adaptive">;

/** Where results wait for earlier ones. The lists are sorted, and searched from the head or from the tail. */
export const REORDER_QUEUES = ["ring", "hash", "heap", "list-head", "list-tail"] as const;
export type ReorderQueueName = (typeof REORDER_QUEUES)[number];
