import type { LogicalNode, ScanNode } from "../plan.ts";
import { mergeProjections } from "./merge-projections.ts";
import { pruneColumns } from "./prune-columns.ts";
import { share } from "./sharing.ts";

/**
 * A query's plan without the columns that it doesn't read, so that it stays equal when those are added, removed or moved.
 * It is for comparing, not for running: each scan has only the columns that are read, and the name that `nameOf` gives it.
 */
export function essenceOf(plan: LogicalNode, nameOf: (scan: ScanNode, read: readonly number[]) => string): LogicalNode {
  const narrow = (scan: ScanNode, read: readonly number[]): LogicalNode => ({
    kind: "scan",
    name: nameOf(scan, read),
    yields: scan.yields,
    columns: read.map((index) => scan.columns[index]),
    at: scan.at,
  });
  return share(mergeProjections(share(pruneColumns([plan], narrow))))[0];
}
