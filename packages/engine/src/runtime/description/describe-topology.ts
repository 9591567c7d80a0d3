import type { JobDescription, TopologyEdge } from "@millrace/shared";
import { isDeclaredTable, operationsOf, writes, type JobPlan, type PlanNode, type TablePlan } from "../../plan/plan.ts";
import { queryTopology, type PlannedQueries } from "../queries/planning/describe-queries.ts";

export function nodeIdOf({ nodes }: JobPlan, node: PlanNode): string {
  return `node-${nodes.indexOf(node)}`;
}

export function tableIdOf({ tables }: JobPlan, table: TablePlan): string {
  return `table-${tables.indexOf(table)}`;
}

export function describeTopology(plan: JobPlan, planned: PlannedQueries | null): JobDescription["topology"] {
  const { nodes, tables } = plan;
  const nodeId = (node: PlanNode): string => nodeIdOf(plan, node);
  const tableId = (table: TablePlan): string => tableIdOf(plan, table);
  const edges = nodes.flatMap((node): TopologyEdge[] => {
    const to = nodeId(node);
    if (node.kind === "query") return [];
    if (node.kind === "expired") return [{ from: tableId(node.table), to, kind: "stream" }];
    const operations = node.kind === "transact" ? operationsOf(node.transaction) : [];
    const accesses = [...new Set(operations.map(({ table }) => table))].map((table): TopologyEdge => {
      const written = operations.some((operation) => operation.table === table && writes(operation));
      return { from: to, to: tableId(table), kind: written ? "writes" : "reads" };
    });
    return [
      ...[...new Set(node.inputs)].map((input): TopologyEdge => ({ from: nodeId(input), to, kind: "stream" })),
      ...accesses,
    ];
  });
  const replying = [...new Set(nodes.flatMap((node) => (node.kind === "source" && node.reply) || []))];
  const replyId = (node: PlanNode): string => `reply-${nodes.indexOf(node)}`;
  edges.push(...replying.map((node): TopologyEdge => ({ from: nodeId(node), to: replyId(node), kind: "stream" })));
  const ofQueries =
    planned && queryTopology(planned, (origin) => ("kind" in origin ? nodeId(origin) : tableId(origin)));
  return {
    nodes: [
      ...nodes.map((node) => ({
        id: nodeId(node),
        kind: node.kind === "source" && isDeclaredTable(node) ? ("table" as const) : node.kind,
        label: node.name,
        location: node.location,
      })),
      ...tables.map((table) => ({
        id: tableId(table),
        kind: "table" as const,
        label: table.name,
        location: table.location,
      })),
      ...replying.map((node) => ({
        id: replyId(node),
        kind: "reply" as const,
        label: "reply",
        location: node.location,
      })),
      ...(ofQueries?.nodes ?? []),
    ],
    edges: [...edges, ...(ofQueries?.edges ?? [])],
  };
}
