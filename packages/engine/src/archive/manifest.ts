import { join } from "node:path";
import type { Downsampling } from "@millrace/shared";
import type { Field } from "../columns/field.ts";
import { systemCodeOf } from "../errors.ts";
import { replaceFile, withFile, type Disk } from "../storage/index.ts";
import { checkVersion, DamageError, storageFailure } from "../storage/storage-error.ts";

const FORMAT = "millrace archive";
const VERSION = 1;
export const MANIFEST_FILE = "archive.json";
export const LOG_FOLDER = "log";

export interface ArchiveFile {
  /** Within the archive's folder, with forward slashes. */
  readonly path: string;
  /** The start of its partition. */
  readonly partition: number;
  readonly minTs: number;
  readonly maxTs: number;
  readonly rowCount: number;
  readonly sizeBytes: number;
}

/** The one truth about an archive, and a stored format. Its rows are those of `files`, and of the log from `nextEntry`. */
export interface Manifest {
  /** Rises with every change. */
  readonly generation: number;
  /** Every column that it has ever had. A file may lack some. */
  readonly fields: readonly Field[];
  readonly timeColumn: string;
  /** The columns of the rows in the log. */
  readonly logFields: readonly Field[];
  readonly partitionMs: number;
  readonly retentionMs: number | null;
  readonly downsample: Downsampling | null;
  readonly nextEntry: number;
  /** The number of the first row in that entry. */
  readonly nextRow: number;
  readonly nextFile: number;
  /** The latest time of any row that has reached a file. */
  readonly latestTs: number | null;
  /** For each stream of a durable job, the number within it of the row that comes after the files'. */
  readonly feeds: Readonly<Record<string, number>>;
  readonly files: readonly ArchiveFile[];
  readonly aggregateFiles: readonly ArchiveFile[];
}

/** Null if the folder holds no archive. */
export async function readManifest(disk: Disk, folder: string): Promise<Manifest | null> {
  const path = join(folder, MANIFEST_FILE);
  let stored: (Manifest & { format?: string; version: number }) | null;
  try {
    const bytes = await withFile(disk, path, "read", async (file) => file.read(0, await file.size()));
    stored = JSON.parse(bytes.toString()) as typeof stored;
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes(systemCodeOf(error) ?? "")) return null;
    throw error instanceof SyntaxError ? new DamageError(path, "it isn't JSON") : storageFailure("read", path, error);
  }
  if (stored?.format !== FORMAT) throw new DamageError(path, "it doesn't describe an archive");
  const { format, version, ...manifest } = stored;
  checkVersion(path, version, VERSION);
  const { fields, logFields, files, aggregateFiles } = manifest;
  if (![fields, logFields, files, aggregateFiles].every(Array.isArray)) throw new DamageError(path, "it lacks a list");
  return manifest;
}

export function writeManifest(disk: Disk, folder: string, manifest: Manifest): Promise<void> {
  const bytes = Buffer.from(`${JSON.stringify({ format: FORMAT, version: VERSION, ...manifest })}\n`);
  return replaceFile(disk, join(folder, MANIFEST_FILE), (file) => file.write([bytes], 0));
}

export function pathsOf({ files, aggregateFiles }: Manifest): string[] {
  return [...files, ...aggregateFiles].map(({ path }) => path);
}

export function totalOf(files: readonly ArchiveFile[], measure: "rowCount" | "sizeBytes"): number {
  return files.reduce((sum, file) => sum + file[measure], 0);
}
