import type { DuckDBConnection } from "@duckdb/node-api";
import { appendRows } from "../duckdb/append.ts";
import { quoteName } from "../duckdb/quote.ts";
import { duckColumnsOf } from "../duckdb/types.ts";
import { aggregateColumns } from "./aggregates.ts";
import { numberedRows, ROW_FIELD } from "./pages.ts";
import { isWithin, namesOf, typedColumns, unionOf } from "./select.ts";
import type { ArchiveView } from "./view.ts";

export interface RowSelection {
  readonly fromTs?: number;
  /** Rows of this time are left out. */
  readonly toTs?: number;
  /** Adds the column `_row`. */
  readonly withRowNumbers?: boolean;
}

/** Gives a SELECT of the view's rows, in no order. It makes `scratchTable` if there are cached rows. */
export async function selectRows(
  connection: DuckDBConnection,
  { fields, timeColumn, files, cached, upToRow }: ArchiveView,
  scratchTable: string,
  { fromTs = -Infinity, toTs = Infinity, withRowNumbers = false }: RowSelection = {},
): Promise<string> {
  const selects: string[] = [];
  if (cached.pages.length > 0) {
    const cachedFields = [...cached.fields, ROW_FIELD];
    await connection.run(`CREATE TABLE ${quoteName(scratchTable)} (${duckColumnsOf(cachedFields)})`);
    await appendRows(connection, scratchTable, cachedFields, numberedRows(cached.pages, cached.firstRow));
    selects.push(`SELECT * FROM ${quoteName(scratchTable)} WHERE ${isBefore(upToRow)}`);
  }
  const paths = files.filter(({ minTs, maxTs }) => minTs < toTs && maxTs >= fromTs).map(({ path }) => path);
  const columns = typedColumns([...fields, ROW_FIELD]);
  // Files seldom hold rows past the cut, and otherwise their row numbers needn't be read.
  const conditions = [isWithin(timeColumn, fromTs, toTs), isBefore(upToRow < cached.firstRow ? upToRow : Infinity)];
  const names = namesOf(withRowNumbers ? columns : fields);
  return `SELECT ${names} FROM ${unionOf(columns, paths, ...selects)} WHERE ${conditions.join(" AND ")}`;
}

/** Gives a SELECT of the aggregates of expired rows. Null if the archive isn't downsampled. */
export function selectAggregates({ fields, timeColumn, downsample, aggregateFiles }: ArchiveView): string | null {
  if (!downsample) return null;
  const paths = aggregateFiles.map(({ path }) => path);
  return `SELECT * FROM ${unionOf(aggregateColumns({ fields, timeColumn, downsample }), paths)}`;
}

function isBefore(row: number): string {
  return row === Infinity ? "true" : `${ROW_FIELD.name} < ${row}`;
}
