import { copyCells } from "../../state/cells.ts";
import type { Table } from "../../state/table.ts";
import { versionWidthOf, type Program } from "../program/program.ts";
import type { Sites } from "../sites.ts";
import { Header, Unbound, type Graph } from "./graph.ts";

/** On the coordinator, after binding: gives a row to each vertex whose key a worker didn't find. */
export function reserveMissingRows(graph: Graph, sites: Sites, tables: readonly Table[], program: Program): void {
  const { header, needsRows, firstVertex, row, site, result, versions } = graph;
  const versionWidth = versionWidthOf(tables);
  const key = [0];
  // Other keys have to be worked out again, so those transactions are bound anew, a run of them at a time.
  let rebindFrom = 0;
  for (let transaction = 0, end = header[Header.transactions]; transaction <= end; transaction++) {
    let mustRebind = false;
    const last = transaction < end && needsRows[transaction] ? firstVertex[transaction + 1] : 0;
    for (let vertex = firstVertex[transaction]; vertex < last; vertex++) {
      if (row[vertex] !== Unbound.missing) continue;
      const table = tables[sites.table[site[vertex]]];
      mustRebind ||= !table.layout.hasIntKey;
      if (mustRebind) break;
      key[0] = result[vertex];
      row[vertex] = table.reserve(key);
      copyCells(table.layout.absentVersion, 0, versions, vertex * versionWidth, table.layout.versionWidth);
    }
    if (mustRebind) continue;
    if (rebindFrom < transaction) program.bind(rebindFrom, transaction, true);
    rebindFrom = transaction + 1;
  }
}
