import type { JobDescription, TopologyNode } from "@millrace/shared";
import type { PreviewPart } from "@millrace/shared/preview";
import type { Run } from "../run.ts";
import type { KeptRows } from "./kept-rows.ts";

type Topology = JobDescription["topology"];

/** Each node after those whose rows it reads. */
function inFlowOrder({ nodes, edges }: Topology): TopologyNode[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const ordered: TopologyNode[] = [];
  function visit(id: string): void {
    const node = byId.get(id);
    if (!node) return;
    byId.delete(id);
    for (const { from, to, kind } of edges) if (to === id && kind === "stream") visit(from);
    ordered.push(node);
  }
  for (const { id } of nodes) visit(id);
  return ordered;
}

/** What each operator of an ended run emitted, and what its tables and relations hold. */
export function partsOf(run: Run, topology: Topology, kept: KeptRows): PreviewPart[] {
  const nodes = inFlowOrder(topology);
  const tables = run.tables();
  const parts = nodes.flatMap((node) => {
    if (node.kind !== "table") return node.kind === "reply" ? [] : kept.partOf(node);
    // Its changes, if it has a time clause, are kept under its own id.
    const id = `${node.id}-rows`;
    kept.addTable(id, tables.find(({ name }) => name === node.label) as (typeof tables)[number]);
    return { ...kept.partOf({ ...node, id }), id: node.id };
  });
  const relations = run.queries.list().filter(({ isRelation }) => isRelation);
  return parts.concat(
    relations.map(({ name }) => {
      const { fields, rows } = run.queries.contents(name);
      const id = `relation-${name}`;
      kept.add(id, fields, { length: rows.length, columns: rows.columns }, false);
      const location = nodes.find(({ kind, label }) => /output|query/.test(kind) && label === name)?.location ?? null;
      return kept.partOf({ id, kind: "relation", label: name, location });
    }),
  );
}
