import type { Diagnostic } from "@millrace/shared";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { apiDeclarationsPath, millraceVersion, nodeDeclarationsPath, typeScriptVersion } from "../locations.ts";

const CACHE_FORMAT = 1;
const MAX_ENTRIES = 1000;

/** The hash of each file that a passed check rested on. A job's own files are relative to it, so it can move. */
type Entry = [path: string, hash: string][];

/** Type-checks a job file, without loading the compiler if the same text and imports have passed before. */
export async function cachedTypeCheck(path: string): Promise<Diagnostic[]> {
  const source = readText(path);
  const jobDir = dirname(resolve(path));
  const key = hash(JSON.stringify([millraceVersion(), typeScriptVersion(), apiDeclarationsPath(), source]));
  if (hasPassed(key, jobDir)) return [];

  const { typeCheck } = await import("./type-check.ts");
  const { diagnostics, dependencies } = typeCheck(path, source);
  const installed = [dirname(dirname(apiDeclarationsPath())), dirname(nodeDeclarationsPath())];
  const portable = (file: string): string =>
    installed.some((dir) => file.startsWith(dir)) ? file : relative(jobDir, file);
  if (diagnostics.length === 0) {
    remember(
      key,
      [...dependencies].map(([file, text]) => [portable(file), hash(text)]),
    );
  }
  return diagnostics;
}

function hasPassed(key: string, jobDir: string): boolean {
  try {
    const entry = JSON.parse(readText(join(cacheDir(), key))) as Entry;
    return entry.every(([file, expected]) => hash(readText(resolve(jobDir, file))) === expected);
  } catch {
    return false;
  }
}

function remember(key: string, entry: Entry): void {
  try {
    const dir = cacheDir();
    mkdirSync(dir, { recursive: true });
    for (const name of readdirSync(dir).slice(MAX_ENTRIES)) rmSync(join(dir, name), { force: true });
    writeFileSync(join(dir, key), JSON.stringify(entry));
  } catch {
    // Without a cache the next run is merely slower.
  }
}

function cacheDir(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "millrace", `type-checks-v${CACHE_FORMAT}`);
}

function readText(path: string): string {
  return readFileSync(path, "utf8").replace(/^\uFEFF/, "");
}

function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex");
}
