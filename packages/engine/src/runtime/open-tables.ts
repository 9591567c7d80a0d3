import type { Table } from "../state/table.ts";
import type { Feeds } from "./bind-inputs.ts";
import type { RunContext } from "./run-context.ts";
import { loadTable } from "./sources/load-table.ts";
import { reportChanges } from "./table-views.ts";

/** Gives the tables their first rows. */
export async function openTables(context: RunContext, tables: readonly Table[], feeds: Feeds): Promise<void> {
  for (const table of tables) {
    const feed = feeds.get(table.plan);
    if (feed) await loadTable(table, feed, context.checkMemory);
    if (context.options.onChange) reportChanges(table, context.options.onChange);
  }
}
