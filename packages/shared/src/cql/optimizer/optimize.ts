import { namesOf, project, valuesOf } from "../algebra/nodes.ts";
import type { LogicalNode } from "../plan.ts";
import type { NamedQuery } from "../script.ts";
import { mergeProjections } from "./merge-projections.ts";
import { pruneColumns } from "./prune-columns.ts";
import { pushFilters } from "./push-filters.ts";
import { reuseWindows } from "./reuse-windows.ts";
import { share, sharedNodes } from "./sharing.ts";
import { isUnbounded, shortenUnboundedWindows } from "./unbounded-windows.ts";

function pushDown(roots: readonly LogicalNode[], stopsAtWindows: boolean): LogicalNode[] {
  const shared = sharedNodes(roots);
  return pushFilters(
    roots,
    (node) => shared.has(node) || (stopsAtWindows && node.kind === "window" && !isUnbounded(node)),
  );
}

/** A shared node has one reader's column names, so each query's own are put back. A scan keeps its source's. */
function withNames(plan: LogicalNode, names: readonly string[]): LogicalNode {
  if (namesOf(plan).every((name, index) => name === names[index])) return plan;
  if (plan.kind === "scan") return project(plan, valuesOf(plan), names);
  return { ...plan, columns: plan.columns.map(({ type }, index) => ({ name: names[index], type })) };
}

/**
 * Gives plans with the same results that cost less, and in which equal subplans are one object. `running` is what an
 * earlier call returned for the queries that these will join.
 *
 * Filters are pushed twice. The first time gives each query its join keys and rank limits, but stops above the windows.
 * Only then is it known which windows several readers share, and the second time enters just the others.
 */
export function optimize(queries: readonly NamedQuery[], running: readonly NamedQuery[] = []): NamedQuery[] {
  let roots = shortenUnboundedWindows(queries.map(({ plan }) => plan));
  roots = share(pushDown(roots, true));
  roots = share(pushDown(roots, false));
  roots = mergeProjections(share(pruneColumns(roots)));
  if (running.length > 0)
    roots = mergeProjections(
      reuseWindows(
        roots,
        running.map(({ plan }) => plan),
      ),
    );
  return share(roots).map((root, index) => ({
    ...queries[index],
    plan: withNames(root, namesOf(queries[index].plan)),
  }));
}
