import type { RunTotals } from "@millrace/shared";
import type { Rows } from "../../columns/rows.ts";
import { UsageError } from "../../errors.ts";
import { isDeclaredTable, type SourceNode } from "../../plan/plan.ts";
import { fieldsOfColumns } from "../../query/fields.ts";
import type { SavedBag } from "../../query/synopses/saved-rows.ts";
import type { SavedTable } from "../../state/saved-table.ts";
import { readNewestSnapshot, type Snapshot } from "../durability/snapshots.ts";
import * as stored from "../queries/saving/saved-queries.ts";
import { VERSION_PART, type SavedVersion } from "../redeploy/version.ts";
import { cutOfDeclaredTable, cutOfTable } from "./cut-tables.ts";
import type { Cut, CutTable } from "./cut.ts";

const TABLE_PREFIX = "table:";

/** A data directory as of its newest snapshot. It runs none of the job's code, and the job may be running. */
export async function readSnapshotCut(dataDir: string): Promise<Cut> {
  const snapshot = await readNewestSnapshot(dataDir);
  if (snapshot === null) throw new UsageError(`${dataDir} holds no snapshot of a job`);
  const declared = await declaredTablesOf(snapshot);
  const tables = [...snapshot.parts]
    .filter(([part]) => part.startsWith(TABLE_PREFIX))
    .map(([part, saved]) => {
      const [name, table] = [part.slice(TABLE_PREFIX.length), saved as SavedTable];
      const node = declared.find((each) => each.name === name);
      return node ? cutOfDeclaredTable(node, inInputOrder(node, table)) : cutOfTable(name, table, table.pages);
    });
  return {
    batch: (snapshot.parts.get("totals") as RunTotals).batches,
    isAligned: snapshot.end === "finished",
    tables: [...tables, ...relationsOf(snapshot)],
    archives: [],
  };
}

async function declaredTablesOf({ parts }: Snapshot): Promise<SourceNode[]> {
  const version = parts.get(VERSION_PART) as SavedVersion;
  if (version.compiled.scriptFile === undefined) return [];
  const { loadDeployed } = await import("../redeploy/migrate.ts");
  const { nodes } = loadDeployed(version).job.plan;
  return nodes.filter((node) => node.kind === "source").filter(isDeclaredTable);
}

function inInputOrder(node: SourceNode, { keyFields, fields, pages }: SavedTable): Rows[] {
  const names = [...keyFields, ...fields].map(({ name }) => name);
  const places = node.fields.slice(0, names.length).map(({ name }) => names.indexOf(name));
  return (pages as readonly Rows[]).map(({ length, columns }) => ({
    length,
    columns: places.map((at) => columns[at]),
  }));
}

function relationsOf({ parts }: Snapshot): CutTable[] {
  const saved = parts.get(stored.QUERIES_PART) as stored.SavedQueries | undefined;
  const { queries, operators } = stored.checkVersion(saved ?? stored.NO_QUERIES);
  return queries.flatMap(({ name, running }): CutTable[] => {
    if (running?.endsAfter !== null) return [];
    const { node, state } = operators[running.root];
    if (node.kind !== "report" || node.mode !== "changes") return [];
    const names = running.columnNames;
    const fields = fieldsOfColumns(node.columns).map((field, at) => ({ ...field, name: names?.[at] ?? field.name }));
    return [{ name, kind: "relation", fields, pages: [(state as stored.SavedKernel).synopsis as SavedBag] }];
  });
}
