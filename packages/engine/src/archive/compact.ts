import type { ArchiveFile, Manifest } from "./manifest.ts";
import { ROW_FIELD } from "./pages.ts";
import { typedColumns, unionOf } from "./select.ts";
import type { Shelf } from "./shelf.ts";

/** A file with a whole row group is read as fast as a larger one, and is never written again. */
const SMALL_ROWS = 122_880;
const SMALL_BYTES = 8 * 2 ** 20;
/** A partition that still gets rows is compacted once it has this many small files. */
const FILES_PER_MERGE = 8;

/** Merges the small files of each partition. Rows keep their numbers, and their order. */
export async function compact(shelf: Shelf): Promise<void> {
  for (let groups; (groups = groupsToMerge(shelf.manifest)).length > 0;) {
    const { fields, files } = shelf.manifest;
    const merged: ArchiveFile[] = [];
    for (const group of groups) {
      const rows = unionOf(typedColumns([...fields, ROW_FIELD]), shelf.locate(group));
      const range = {
        partition: group[0].partition,
        minTs: Math.min(...group.map(({ minTs }) => minTs)),
        maxTs: Math.max(...group.map(({ maxTs }) => maxTs)),
      };
      merged.push(await shelf.write("rows", `SELECT * FROM ${rows} ORDER BY ${ROW_FIELD.name}`, range));
    }
    const replaced = new Set(groups.flat());
    await shelf.commit({ files: [...files.filter((file) => !replaced.has(file)), ...merged] });
  }
}

function groupsToMerge({ files, latestTs, partitionMs }: Manifest): ArchiveFile[][] {
  const small = new Map<number, ArchiveFile[]>();
  for (const file of files) {
    if (file.rowCount >= SMALL_ROWS || file.sizeBytes >= SMALL_BYTES) continue;
    small.set(file.partition, [...(small.get(file.partition) ?? []), file]);
  }
  return [...small]
    .filter(([start, { length }]) => length >= (start + partitionMs <= (latestTs as number) ? 2 : FILES_PER_MERGE))
    .map(([, group]) => group.slice(0, FILES_PER_MERGE));
}
