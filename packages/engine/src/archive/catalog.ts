import { existsSync } from "node:fs";
import { join } from "node:path";
import type { ArchiveDescription } from "@millrace/shared";
import { typeName } from "../columns/field.ts";
import { REAL_DISK } from "../storage/index.ts";
import { lockArchive } from "./lock.ts";
import { MANIFEST_FILE, totalOf } from "./manifest.ts";
import { openArchiveView } from "./view.ts";

export function isArchive(folder: string): boolean {
  return existsSync(join(folder, MANIFEST_FILE));
}

/** It reads no Parquet file. */
export async function describeArchive(folder: string): Promise<ArchiveDescription> {
  const view = await openArchiveView(folder);
  await view.release();
  const { fields, timeColumn, files, aggregateFiles, cached, partitionMs, retentionMs, downsample } = view;
  const parts = [...files, ...cached.pages];
  const rowCount = parts.reduce((sum, part) => sum + part.rowCount, 0);
  const minTs = parts.reduce((min, part) => Math.min(min, part.minTs), Infinity);
  const maxTs = parts.reduce((max, part) => Math.max(max, part.maxTs), -Infinity);
  const cachedBytes = cached.pages.reduce((sum, { bytes }) => sum + bytes.length, 0);
  return {
    ...{ timeColumn, rowCount, partitionMs, retentionMs, downsample },
    columns: fields.map(({ name, type }) => ({ name, type: typeName(type) })),
    range: rowCount === 0 ? null : { minTs, maxTs },
    aggregateRowCount: totalOf(aggregateFiles, "rowCount"),
    fileCount: files.length + aggregateFiles.length,
    sizeBytes: totalOf([...files, ...aggregateFiles], "sizeBytes") + cachedBytes,
  };
}

/** Throws a UsageError if a job is writing it, or if the folder holds something else. */
export async function deleteArchive(folder: string): Promise<void> {
  const unlock = await lockArchive(REAL_DISK, folder, 0);
  // It goes in one step, so that a crash leaves no half of an archive under its name.
  const doomed = `${folder}.deleted`;
  await REAL_DISK.remove(doomed)
    .then(() => REAL_DISK.rename(folder, doomed))
    .finally(unlock);
  await REAL_DISK.remove(doomed);
}
