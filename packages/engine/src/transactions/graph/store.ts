import type { Table } from "../../state/table.ts";
import { versionWidthOf } from "../program/program.ts";
import type { Sites } from "../sites.ts";
import { BASE, NONE, type Graph } from "./graph.ts";

/**
 * Commits the keys whose last vertex is in this range of a settled graph. Where nothing needs to see each transaction's
 * changes, only a key's last version matters, and threads can store those in any order.
 */
export function storeLastVersions(
  graph: Graph,
  sites: Sites,
  tables: readonly Table[],
  from: number,
  to: number,
): void {
  const { row, nextOnKey, site, previousWriter, published, versions } = graph;
  const versionWidth = versionWidthOf(tables);
  for (let vertex = from; vertex < to; vertex++) {
    if (row[vertex] < 0 || nextOnKey[vertex] !== NONE) continue;
    const writer = sites.writes[site[vertex]] ? vertex : previousWriter[vertex];
    if (writer === NONE || published[writer] === BASE) continue;
    tables[sites.table[site[vertex]]].overwrite(row[vertex], versions, published[writer] * versionWidth);
  }
}
