import { restoreTable } from "../../state/restore-table.ts";
import { saveTable } from "../../state/save-table.ts";
import type { SavedTable } from "../../state/saved-table.ts";
import type { Table } from "../../state/table.ts";
import type { RunContext } from "../run-context.ts";
import { loadTable } from "../sources/load-table.ts";
import { reportChanges } from "../table-views.ts";
import type { Feeds } from "./bind-inputs.ts";

/** Gives the tables their first rows: those of the snapshot, or else of their input. */
export async function openTables(context: RunContext, tables: readonly Table[], feeds: Feeds): Promise<void> {
  for (const table of tables) {
    const feed = feeds.get(table.plan);
    const part = { save: () => saveTable(table), restore: (saved: SavedTable) => restoreTable(table, saved) };
    const isRestored = context.durability.keep(`table:${table.plan.name}`, part);
    if (feed && !isRestored) await loadTable(table, feed, context.partition, context.checkMemory);
    if (context.options.onChange) reportChanges(table, context.options.onChange);
  }
}
