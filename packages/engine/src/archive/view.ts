import { join, resolve } from "node:path";
import type { Field } from "../columns/field.ts";
import { systemCodeOf, UsageError } from "../errors.ts";
import { decodeSaved, REAL_DISK, storageFailure, StorageError } from "../storage/index.ts";
import { LOG_FOLDER, MANIFEST_FILE, pathsOf, readManifest, type ArchiveFile, type Manifest } from "./manifest.ts";
import type { Page } from "./pages.ts";
import { pin } from "./pins.ts";
import { readLog } from "./read-log.ts";

const MAX_ATTEMPTS = 200;

/** An archive at one moment, each row once. Its files have absolute paths, and stay until it is released. */
export interface ArchiveView extends Omit<Manifest, "logFields" | "nextEntry" | "nextRow" | "nextFile" | "feeds"> {
  readonly folder: string;
  /** The rows that are in no file yet. */
  readonly cached: { readonly fields: readonly Field[]; readonly firstRow: number; readonly pages: readonly Page[] };
  /** Rows from this number on are no part of the view, though files and pages may hold them. */
  readonly upToRow: number;
  release(): Promise<void>;
}

/** From any process, whether the archive is being written, was closed, or was left by a crash. */
export async function openArchiveView(path: string, { upToRow = Infinity } = {}): Promise<ArchiveView> {
  const folder = resolve(path);
  const locate = (file: ArchiveFile): ArchiveFile => ({ ...file, path: join(folder, file.path) });
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const manifest = await readManifest(REAL_DISK, folder);
    if (!manifest) throw new UsageError(`${folder} is no archive: it has no ${MANIFEST_FILE}`);
    const release = await pin(folder, pathsOf(manifest));
    try {
      const entries = await entriesAfter(folder, manifest);
      if (entries) {
        const pages = entries.map((entry) => decodeSaved(entry) as Page);
        return {
          ...{ ...manifest, folder, upToRow, release },
          files: manifest.files.map(locate),
          aggregateFiles: manifest.aggregateFiles.map(locate),
          cached: { fields: manifest.logFields, firstRow: manifest.nextRow, pages },
        };
      }
    } catch (error) {
      await release();
      throw storageFailure("read", folder, error);
    }
    await release();
  }
  throw new StorageError(`${folder} changes faster than it can be read. Try again`);
}

/** Null if the manifest has been replaced meanwhile: the log and the files may then have gone on without it. */
async function entriesAfter(folder: string, { nextEntry, generation }: Manifest): Promise<Buffer[] | null> {
  const [read] = await Promise.allSettled([readLog(join(folder, LOG_FOLDER), nextEntry)]);
  if ((await readManifest(REAL_DISK, folder))?.generation !== generation) return null;
  if (read.status === "fulfilled") return read.value;
  // A writer that closes removes its spent log.
  if (systemCodeOf(read.reason) === "ENOENT") return null;
  throw read.reason;
}
