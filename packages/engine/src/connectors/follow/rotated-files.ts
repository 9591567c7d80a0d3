import { open, readdir, stat, type FileHandle } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { fingerprintOf, samplesOf } from "./fingerprint.ts";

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
  if ((error as NodeJS.ErrnoException).code === "ENOENT") return null;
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

/** Oldest first. Within one tick of the clock, events.log.2 is older than events.log.1, and dates count up. */
export function byAge(a: Pick<FolderEntry, "path" | "modifiedMs">, b: typeof a): number {
  const rank = ({ path }: typeof a): number => Number(/\D(\d{1,3})(\.[a-z]\w*)*$/i.exec(basename(path))?.[1] ?? 0);
  const isDated = [a, b].some(({ path }) => /\d{4}/.test(basename(path)));
  return a.modifiedMs - b.modifiedMs || (isDated ? a.path.localeCompare(b.path, "en") : rank(b) - rank(a));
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
