import { dirname, join } from "node:path";
import { quoteText } from "../duckdb/quote.ts";
import { storageFailure, withFile, type Disk } from "../storage/index.ts";
import { pathsOf, writeManifest, type ArchiveFile, type Manifest } from "./manifest.ts";
import { onParquetThread } from "./parquet-thread.ts";
import { pinnedPaths } from "./pins.ts";

/** Version 2 has delta encoding, under which times and row numbers take next to no room. */
const PARQUET_OPTIONS = "FORMAT parquet, PARQUET_VERSION v2, COMPRESSION zstd, COMPRESSION_LEVEL 1, USE_TMP_FILE false";
const KINDS = ["rows", "aggregates"] as const;
const OWN_FILE = /^\d{8,}\.parquet(\.draft)?$/;

/** An archive's manifest and Parquet files, as its one writer has them. A file counts once a manifest names it. */
export class Shelf {
  private nextFile: number;
  /** Files that the manifest doesn't name, and that a reader may still have pinned. */
  private readonly garbage = new Set<string>();

  constructor(
    private readonly disk: Disk,
    readonly folder: string,
    public manifest: Manifest,
  ) {
    this.nextFile = manifest.nextFile;
  }

  locate(files: readonly ArchiveFile[]): string[] {
    return files.map(({ path }) => join(this.folder, path));
  }

  /** Writes what the statement selects to a new file, durably. */
  async write(
    kind: (typeof KINDS)[number],
    select: string,
    range: Pick<ArchiveFile, "partition" | "minTs" | "maxTs">,
  ): Promise<ArchiveFile> {
    const { disk } = this;
    const path = `${kind}/${partitionName(range.partition)}/${String(this.nextFile++).padStart(8, "0")}.parquet`;
    const [final, draft] = [join(this.folder, path), join(this.folder, `${path}.draft`)];
    try {
      await disk.makeFolder(dirname(final));
      const [[rowCount]] = await onParquetThread({
        sql: `COPY (${select}) TO ${quoteText(draft)} (${PARQUET_OPTIONS})`,
      });
      const sizeBytes = await withFile(disk, draft, "write", (file) => file.sync().then(() => file.size()));
      await disk.rename(draft, final);
      await disk.syncFolder(dirname(final));
      return { path, ...range, rowCount, sizeBytes };
    } catch (error) {
      await disk.remove(draft).catch(() => undefined);
      throw storageFailure("write", final, error);
    }
  }

  /** Makes all of the change at once, and then deletes the files that it has left out. */
  async commit(change: Partial<Manifest>): Promise<void> {
    const old = this.manifest;
    const manifest = { ...old, ...change, nextFile: this.nextFile, generation: old.generation + 1 };
    await writeManifest(this.disk, this.folder, manifest);
    this.manifest = manifest;
    const live = new Set(pathsOf(manifest));
    for (const path of pathsOf(old)) if (!live.has(path)) this.garbage.add(path);
    await this.sweep();
  }

  /** Deletes what a crash has left, or what was pinned when the last writer ended. */
  async tidy(): Promise<void> {
    const live = new Set(pathsOf(this.manifest));
    for (const kind of KINDS) {
      for (const partition of await this.disk.list(join(this.folder, kind))) {
        // A file manager may have put a file of its own among the folders.
        for (const name of await this.disk.list(join(this.folder, kind, partition)).catch(() => [])) {
          const path = `${kind}/${partition}/${name}`;
          if (OWN_FILE.test(name) && !live.has(path)) this.garbage.add(path);
        }
      }
    }
    await this.sweep();
  }

  async sweep(): Promise<void> {
    if (this.garbage.size === 0) return;
    const pinned = await pinnedPaths(this.folder);
    if (pinned === "all") return;
    for (const path of this.garbage) {
      if (pinned.has(path)) continue;
      const file = join(this.folder, path);
      await this.disk.remove(file);
      if ((await this.disk.list(dirname(file))).length === 0) await this.disk.remove(dirname(file));
      this.garbage.delete(path);
    }
  }
}

/** Its start in ISO 8601's basic form, which has no colon for Windows to refuse. */
function partitionName(startTs: number): string {
  const date = new Date(startTs);
  return Number.isNaN(date.getTime()) ? String(startTs) : date.toISOString().replace(/(?!^)[-:]|\.000/g, "");
}
