import { quoteName } from "../duckdb/quote.ts";
import type { ArchiveFile } from "./manifest.ts";
import type { Page } from "./pages.ts";
import { onParquetThread } from "./parquet-thread.ts";
import { intervalStart, isWithin } from "./select.ts";
import type { Shelf } from "./shelf.ts";

let tableCount = 0;

/** Moves the oldest pages of the log, which must be durable, to a new file in each partition that they touch. */
export async function flushPages(shelf: Shelf, pages: readonly Page[]): Promise<void> {
  const { manifest } = shelf;
  const added = await writePartitions(shelf, pages);
  const feeds = { ...manifest.feeds };
  for (const { feed } of pages) if (feed) feeds[feed.id] = feed.next;
  await shelf.commit({
    feeds,
    files: [...manifest.files, ...added],
    nextEntry: manifest.nextEntry + pages.length,
    nextRow: pages.reduce((next, { rowCount }) => next + rowCount, manifest.nextRow),
    latestTs: added.reduce((latest, { maxTs }) => Math.max(latest ?? maxTs, maxTs), manifest.latestTs),
  });
}

async function writePartitions(shelf: Shelf, pages: readonly Page[]): Promise<ArchiveFile[]> {
  const { logFields, nextRow, timeColumn, partitionMs } = shelf.manifest;
  const [table, time] = [`cache_${tableCount++}`, quoteName(timeColumn)];
  const files: ArchiveFile[] = [];
  try {
    await onParquetThread({ table, fields: logFields, pages, firstRow: nextRow });
    const range = `${intervalStart(timeColumn, partitionMs)}, epoch_ms(min(${time})), epoch_ms(max(${time}))`;
    const partitions = await onParquetThread({ sql: `SELECT ${range} FROM ${table} GROUP BY 1 ORDER BY 1` });
    for (const [partition, minTs, maxTs] of partitions) {
      const select = `SELECT * FROM ${table} WHERE ${isWithin(timeColumn, minTs, maxTs + 1)}`;
      files.push(await shelf.write("rows", select, { partition, minTs, maxTs }));
    }
    return files;
  } finally {
    await onParquetThread({ sql: `DROP TABLE IF EXISTS ${table}` });
  }
}
