import type { Downsampling } from "@millrace/shared";
import { storageFailure } from "../storage/index.ts";
import { selectMerged } from "./aggregates.ts";
import type { ArchiveFile } from "./manifest.ts";
import { onParquetThread } from "./parquet-thread.ts";
import { intervalStart, isWithin, typedColumns, unionOf } from "./select.ts";
import type { Shelf } from "./shelf.ts";

/** Aggregates have partitions of their own, at least this many intervals long, with one file each. */
const INTERVALS_PER_FILE = 256;

/**
 * Drops the partitions that retention no longer covers. Their aggregates come in the same manifest, so a crash leaves
 * each row either raw or counted. Time is the newest row's, but the clock caps it: one wrong date mustn't empty the archive.
 */
export async function expire(shelf: Shelf, nowMs: number): Promise<void> {
  const { files, aggregateFiles, retentionMs, partitionMs, latestTs, downsample } = shelf.manifest;
  if (retentionMs === null || latestTs === null) return;
  const isExpired = ({ partition }: ArchiveFile): boolean =>
    partition + partitionMs <= Math.min(latestTs, nowMs) - retentionMs;
  const expired = files.filter(isExpired);
  if (expired.length === 0) return;
  const merged = downsample ? await aggregate(shelf, downsample, expired) : [];
  const untouched = aggregateFiles.filter((file) => !merged.some(({ partition }) => partition === file.partition));
  await shelf.commit({ files: files.filter((file) => !isExpired(file)), aggregateFiles: [...untouched, ...merged] });
}

async function aggregate(shelf: Shelf, downsample: Downsampling, expired: ArchiveFile[]): Promise<ArchiveFile[]> {
  const { fields, timeColumn, partitionMs, aggregateFiles } = shelf.manifest;
  const { everyMs } = downsample;
  const spanMs = everyMs * Math.max(INTERVALS_PER_FILE, Math.ceil(partitionMs / everyMs));
  const [span, interval] = [intervalStart(timeColumn, spanMs), intervalStart(timeColumn, everyMs)];
  const rows = unionOf(typedColumns(fields), shelf.locate(expired));
  const sql = `SELECT ${span}, min(${interval}), max(${interval}) FROM ${rows} GROUP BY 1 ORDER BY 1`;
  const spans = await onParquetThread({ sql }).catch((error: unknown) => {
    throw storageFailure("read", shelf.folder, error);
  });
  const merged: ArchiveFile[] = [];
  for (const [partition, first, last] of spans) {
    const end = partition + spanMs;
    const sources = expired.filter(({ minTs, maxTs }) => minTs < end && maxTs >= partition);
    const old = aggregateFiles.filter((file) => file.partition === partition);
    const condition = isWithin(timeColumn, partition, end);
    const select = selectMerged(
      { fields, timeColumn, downsample },
      shelf.locate(sources),
      condition,
      shelf.locate(old),
    );
    const minTs = Math.min(first, ...old.map((file) => file.minTs));
    const maxTs = Math.max(last, ...old.map((file) => file.maxTs));
    merged.push(await shelf.write("aggregates", select, { partition, minTs, maxTs }));
  }
  return merged;
}
