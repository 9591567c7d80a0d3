import { DuckDBInstance } from "@duckdb/node-api";
import { openArchiveView, selectAggregates, selectRows } from "@millrace/engine";

const database = await DuckDBInstance.create(":memory:", { threads: "1", enable_external_file_cache: "false" });
const connection = await database.connect();
let tables = 0;

/** As any other tool would ask. Whole numbers and decimals come as text. */
export const ask = async (sql) => (await connection.runAndReadAll(sql)).getRowObjectsJson();

/** Asks a view, whose rows are `raw` and whose aggregates are `kept`. */
export async function askView(view, sql, selection = {}) {
  const raw = await selectRows(connection, view, `cached_${tables++}`, { withRowNumbers: true, ...selection });
  return ask(`WITH raw AS (${raw}), kept AS (${selectAggregates(view) ?? "SELECT 1"}) ${sql}`);
}

export async function askArchive(folder, sql, options) {
  const view = await openArchiveView(folder, options);
  return askView(view, sql, options).finally(() => view.release());
}
