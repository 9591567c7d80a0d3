import { open, readdir, stat, type FileHandle } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { systemCodeOf } from "../../errors.ts";
import { fingerprintOf, readAt, samplesOf } from "./fingerprint.ts";

export const COMPRESSED = /\.(gz|bz2|xz|zst|lz4|zip)$/;

export interface FolderEntry {
  readonly path: string;
  readonly inode: string;
  readonly sizeBytes: number;
  readonly modifiedMs: number;
}

export async function entryOf(path: string, file?: FileHandle): Promise<FolderEntry | null> {
  const stats = await (file ? file.stat({ bigint: true }) : stat(path, { bigint: true })).catch(nullIfMissing);
  if (!stats?.isFile()) return null;
  return {
    path,
    inode: `${stats.ino}`,
    sizeBytes: Number(stats.size),
    modifiedMs: Number(stats.mtimeNs / 1000n) / 1000,
  };
}

export function openIfThere(path: string): Promise<FileHandle | null> {
  return open(path).catch(nullIfMissing);
}

function nullIfMissing(error: unknown): null {
  if (systemCodeOf(error) === "ENOENT") return null;
  throw error;
}

/** The other files of the folder that a followed file may have become: those whose names start as its own does. */
export async function siblingsOf(path: string): Promise<FolderEntry[]> {
  const names = (await readdir(dirname(path))).filter(
    (name) => name !== basename(path) && name.startsWith(parse(path).name),
  );
  const entries = await Promise.all(names.map((name) => entryOf(join(dirname(path), name))));
  return entries.filter((entry) => entry !== null).sort(byAge);
}

/** Oldest first. */
export function byAge(a: FolderEntry, b: FolderEntry): number {
  return a.modifiedMs - b.modifiedMs || byName(a, b);
}

/** Oldest first: events.log.2 is older than events.log.1, and dates count up. */
export function byName(a: FolderEntry, b: FolderEntry): number {
  const names = [basename(a.path), basename(b.path)];
  const order = names[0].localeCompare(names[1], "en", { numeric: true });
  return names.every((name) => /\d{4}/.test(name)) ? order : -order;
}

/**
 * Tells the names of a file's rotations: `example` with other numbers, or else the file's own name with a number or
 * a date after it. A neighbour such as events-errors.log is never taken for one.
 */
export function rotationNames(path: string, example: string | undefined): (path: string) => boolean {
  const shapeOf = (name: string): string => name.replace(COMPRESSED, "").replace(/\d[\d._T-]*\d|\d/g, "0");
  const [name, stem] = [basename(path), parse(path).name];
  const shape = example === undefined ? undefined : shapeOf(basename(example).slice(stem.length));
  return (other) =>
    shapeOf(basename(other).slice(stem.length)) === shape ||
    (basename(other).startsWith(name) && /^[._-]0$/.test(shapeOf(basename(other).slice(name.length))));
}

/** Null if the file is gone, or shorter than that. */
export async function fingerprintAt(entry: FolderEntry, offset: number): Promise<string | null> {
  const file = entry.sizeBytes < offset ? null : await openIfThere(entry.path);
  return (
    file &&
    samplesOf(file, offset)
      .then(fingerprintOf)
      .finally(() => file.close())
  );
}

/** A copy that is made for a rotation has nothing of its own until the original is truncated. */
export async function isCopyOf(copy: FolderEntry, original: FolderEntry | null): Promise<boolean> {
  const whole = original && (await fingerprintAt(original, copy.sizeBytes));
  return whole !== null && whole === (await fingerprintAt(copy, copy.sizeBytes));
}

/** As a gzip file's last bytes tell it, modulo 2³². */
export async function unzippedSize({ path, sizeBytes }: FolderEntry): Promise<number | null> {
  const file = path.endsWith(".gz") && sizeBytes >= 4 ? await openIfThere(path) : null;
  return file && (await readAt(file, sizeBytes - 4, 4).finally(() => file.close())).readUInt32LE();
}
