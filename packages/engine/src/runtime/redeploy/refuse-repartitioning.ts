import type { JobPlan } from "../../plan/plan.ts";
import type { Migration } from "./migration.ts";

const REMEDY = "Rows and events don't move between partitions: start afresh, and load a state dump";

/** State and the broker's messages lie where the old count and columns put them. */
export function refuseRepartitioning(migration: Migration): void {
  const { before, after, renames } = migration;
  const [from, to] = [before.plan.partitions, after.plan.partitions];
  if (from !== to) {
    const detail = `their count can't go from ${from ?? "none"} to ${to ?? "none"}. ${REMEDY}`;
    return migration.note("parameter", "partitions", "refused", detail);
  }
  for (const kind of ["stream", "table"] as const) {
    const declaredIn = ({ nodes, tables }: JobPlan): readonly { name: string; partitionBy?: string }[] =>
      kind === "table" ? tables : nodes.filter((node) => node.kind === "source");
    for (const { name, partitionBy } of declaredIn(after.plan)) {
      const old = declaredIn(before.plan).find((each) => each.name === renames.formerName(kind, name));
      if (!old || old.partitionBy === (partitionBy && renames.formerColumn(name, partitionBy))) continue;
      const detail = `its partitionBy can't go from ${old.partitionBy ?? "none"} to ${partitionBy ?? "none"}. ${REMEDY}`;
      migration.note(kind, name, "refused", detail);
    }
  }
}
