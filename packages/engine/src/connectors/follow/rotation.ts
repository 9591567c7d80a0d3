import { basename } from "node:path";
import type { FilePosition } from "./followed-file.ts";
import { byAge, byName, COMPRESSED, entryOf, fingerprintAt, isCopyOf, rotationNames } from "./rotated-files.ts";
import { siblingsOf, unzippedSize, type FolderEntry } from "./rotated-files.ts";

/** Stored. The newest rotated file that needs no reading. */
export type Finished = Omit<FolderEntry, "path"> & { name: string | null; fingerprint: string | null };

/** The file that holds what was read up to this position, under whatever name: the file itself, or else a copy. */
export async function findFile(path: string, inode: string, position: FilePosition): Promise<FolderEntry | null> {
  const entries = [await entryOf(path), ...(await siblingsOf(path)).reverse()].filter((entry) => entry !== null);
  const same = entries.filter((entry) => entry.inode === inode);
  for (const entry of [...same, ...entries])
    if ((await fingerprintAt(entry, position.offset)) === position.fingerprint) return entry;
  return null;
}

/** The rotated files that came after the finished one, oldest first. */
export async function unreadFiles(path: string, finished: Finished): Promise<FolderEntry[]> {
  const [current, siblings] = [await entryOf(path), await siblingsOf(path)];
  const same = siblings.find(({ inode }) => inode === finished.inode);
  const itself = same && (await fingerprintAt(same, finished.sizeBytes)) === finished.fingerprint ? same : undefined;
  const isRotation = rotationNames(path, finished.name ?? undefined);
  const unread: FolderEntry[] = [];
  for (const entry of siblings) {
    const isLater = itself
      ? entry !== itself && byAge(entry, { ...itself, modifiedMs: finished.modifiedMs }) > 0
      : entry.modifiedMs > finished.modifiedMs;
    if (!isLater || entry.sizeBytes === 0 || !isRotation(entry.path) || (await isCopyOf(entry, current))) continue;
    // Not every compressor keeps a file's time, so one that has been read may look new.
    const isOld = itself ? byName(entry, itself) < 0 : (await unzippedSize(entry)) === finished.sizeBytes % 2 ** 32;
    if (!(COMPRESSED.test(entry.path) && isOld)) unread.push(entry);
  }
  // While a file is being compressed, it is there in both forms.
  return unread.filter(
    ({ path }) => !siblings.some((plain) => plain.path !== path && plain.path === path.replace(COMPRESSED, "")),
  );
}

/** At the first start, what has been rotated already is left alone. */
export async function finishedAtStart(path: string): Promise<Finished> {
  const newest = (await siblingsOf(path)).at(-1) ?? { path, inode: "", sizeBytes: 0, modifiedMs: 0 };
  // Its name isn't known to be that of a rotation.
  return { ...(await asFinished(path, newest)), name: null };
}

/** How to remember a file that has been read to its end. */
export async function asFinished(path: string, { inode, sizeBytes, modifiedMs }: FolderEntry): Promise<Finished> {
  const found = (await siblingsOf(path)).find((entry) => entry.inode === inode);
  const fingerprint = found ? await fingerprintAt(found, sizeBytes) : null;
  return { inode, sizeBytes, modifiedMs, name: found ? basename(found.path) : null, fingerprint };
}
