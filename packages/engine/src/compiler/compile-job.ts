import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { MAX_SOURCE_BYTES, SOURCE_LIMIT } from "@millrace/shared/limits";
import { JobError, UsageError } from "../errors.ts";
import { carriedImports, carriedImportsOf } from "./carried-imports.ts";
import { bundle } from "./esbuild.ts";
import { packageImports } from "./package-imports.ts";

/** The name under which a job's code reaches the guarded `Math.random`. */
export const RANDOM_NAME = "__millraceRandom";

/** A job as JavaScript, or the text of a `.cql` job. It is plain data, so it can go to threads and processes. */
export interface CompiledJob {
  readonly code: string;
  readonly sourceMap: string;
  /** An absolute path, from which the job's packages are resolved. */
  readonly path: string;
  /** The packages that its source carries, which come before those on disk. */
  readonly packages?: string;
  /** If `code` is CQL, its file's name in messages. */
  readonly scriptFile?: string;
}

export type JobSource = { path: string } | { source: string; fileName: string };

/** Bundles a job and the files that it imports. It runs none of the code, and checks neither types nor CQL. */
export async function compileJob(job: JobSource): Promise<CompiledJob> {
  const name = "path" in job ? job.path : job.fileName;
  const path = resolve(name);
  const source = await readSource(job);
  if (isScript(name)) return { code: source, sourceMap: "", path, scriptFile: name };
  const carried = carriedImportsOf(source);
  const { code, sourceMap } = await bundle({
    ...("path" in job || carried
      ? { entryPoints: [path] }
      : { stdin: { contents: source, sourcefile: name, resolveDir: process.cwd(), loader: "ts" } }),
    plugins: [...(carried ? [carriedImports(path, source, carried)] : []), packageImports(dirname(path))],
    define: { "Math.random": RANDOM_NAME },
    sourcemap: "external",
  });
  const compiled = { code, sourceMap, path: resolve(dirname(path), "job.js") };
  return carried?.packages ? { ...compiled, packages: carried.packages } : compiled;
}

export function isScript(fileName: string): boolean {
  return /\.cql$/i.test(fileName);
}

export async function readSource(job: JobSource): Promise<string> {
  const [name, sizeBytes] =
    "path" in job ? [job.path, await sizeOf(job.path)] : [job.fileName, Buffer.byteLength(job.source)];
  if (sizeBytes > MAX_SOURCE_BYTES) {
    throw new JobError([
      { message: `${name} is larger than the limit of ${SOURCE_LIMIT} for a job's source`, location: null },
    ]);
  }
  // TextDecoder drops a byte order mark.
  return "path" in job ? new TextDecoder().decode(await readFile(job.path)) : job.source;
}

async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch(() => null);
  if (!found?.isFile()) throw new UsageError(`There is no job file ${path}`);
  return found.size;
}
