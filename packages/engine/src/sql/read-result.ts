import type { DuckDBConnection } from "@duckdb/node-api";
import type { SqlLimits, SqlResult } from "@millrace/shared";
import { loadDuckDb } from "../duckdb/open.ts";
import { distinctNames } from "../duckdb/types.ts";
import { cellWriterOf } from "./cells.ts";
import { MAX_RESULT_BYTES, TOO_LARGE, tooManyRows } from "./limits.ts";

/** What even an empty cell costs in a message. */
const CELL_BYTES = 4;

/** Runs a query only as far as the limit on rows. */
export async function readResult(
  connection: DuckDBConnection,
  sql: string,
  limits: SqlLimits,
): Promise<Pick<SqlResult, "columns" | "rows" | "truncation">> {
  const duck = await loadDuckDb();
  const result = await (await connection.prepare(sql)).stream();
  try {
    const types = result.columnTypes();
    const writers = types.map((type) => cellWriterOf(duck, type));
    const columns = distinctNames(result.columnNames()).map((name, at) => ({
      name,
      type: types[at].alias ?? types[at].toString(),
      form: writers[at].form,
    }));
    const rows: (string | null)[][] = [];
    let sizeBytes = 0;
    for await (const chunk of result) {
      for (let at = 0; at < chunk.rowCount; at++) {
        if (rows.length === limits.maxRows) return { columns, rows, truncation: tooManyRows(limits) };
        const row = chunk
          .getRowValues(at)
          .map((value, column) => (value === null ? null : writers[column].text(value)));
        for (const cell of row) sizeBytes += CELL_BYTES + (cell?.length ?? 0);
        if (sizeBytes > MAX_RESULT_BYTES) return { columns, rows, truncation: TOO_LARGE };
        rows.push(row);
      }
    }
    return { columns, rows, truncation: null };
  } finally {
    result.closeSync();
  }
}
