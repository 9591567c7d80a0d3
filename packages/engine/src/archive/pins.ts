/**
 * A reader, in any process, writes down the files that it needs, and then checks that the manifest is still the one it
 * read. The writer replaces the manifest, and then reads the pins. So one of the two always sees the other.
 */
import { randomUUID } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { systemCodeOf } from "../errors.ts";

const VERSION = 1;
const PINS_FOLDER = "readers";
/** Whether a process of another machine or container lives can't be asked. */
const FOREIGN_PIN_MS = 86_400_000;

/** A stored format. */
interface Pin {
  readonly version: number;
  readonly host: string;
  readonly pid: number;
  readonly atMs: number;
  readonly paths: readonly string[];
}

/** Gives what releases the files. A reader that can't write to the folder goes without a pin. */
export async function pin(folder: string, paths: readonly string[]): Promise<() => Promise<void>> {
  const path = join(folder, PINS_FOLDER, `${randomUUID()}.json`);
  await mkdir(join(folder, PINS_FOLDER)).catch(() => undefined);
  const record: Pin = { version: VERSION, host: hostname(), pid: process.pid, atMs: Date.now(), paths };
  await writeFile(path, JSON.stringify(record)).catch(() => undefined);
  return () => rm(path, { force: true }).catch(() => undefined);
}

/** Also clears away the pins of readers that have died. A pin of an unknown version may need any file. */
export async function pinnedPaths(folder: string): Promise<Set<string> | "all"> {
  const pinned = new Set<string>();
  for (const name of await readdir(join(folder, PINS_FOLDER)).catch(() => [])) {
    const path = join(folder, PINS_FOLDER, name);
    // One that is half written has yet to check the manifest.
    const record = await readFile(path, "utf8")
      .then((text) => JSON.parse(text) as Pin)
      .catch(() => null);
    if (record === null) continue;
    if (record.version !== VERSION) {
      if (await isRecent(path)) return "all";
    } else if (isAlive(record)) for (const each of record.paths) pinned.add(each);
    else await rm(path, { force: true });
  }
  return pinned;
}

function isRecent(path: string): Promise<boolean> {
  return stat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs < FOREIGN_PIN_MS,
    () => false,
  );
}

function isAlive({ host, pid, atMs }: Pin): boolean {
  if (host !== hostname()) return Date.now() - atMs < FOREIGN_PIN_MS;
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return systemCodeOf(error) === "EPERM";
  }
}
