import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import type { Diagnostic } from "@millrace/shared";
import type { BuildFailure, Message } from "esbuild";
import { MAX_SOURCE_BYTES, SOURCE_LIMIT } from "@millrace/shared/limits";
import { JobError, UsageError } from "../errors.ts";

/** The name under which a job's code reaches the guarded `Math.random`. */
export const RANDOM_NAME = "__millraceRandom";

/** A job as JavaScript, or the text of a `.cql` job. It is plain data, so it can go to threads and processes. */
export interface CompiledJob {
  readonly code: string;
  readonly sourceMap: string;
  /** An absolute path, from which the job's packages are resolved. */
  readonly path: string;
  /** If `code` is CQL, its file's name in messages. */
  readonly scriptFile?: string;
}

export type JobSource = { path: string } | { source: string; fileName: string };

/** Bundles a job and the files that it imports. It runs none of the code, and checks neither types nor CQL. */
export async function compileJob(job: JobSource): Promise<CompiledJob> {
  const name = "path" in job ? job.path : job.fileName;
  const path = resolve(name);
  const sizeBytes = "path" in job ? await sizeOf(job.path) : Buffer.byteLength(job.source);
  if (sizeBytes > MAX_SOURCE_BYTES) {
    throw new JobError([
      { message: `${name} is larger than the limit of ${SOURCE_LIMIT} for a job's source`, location: null },
    ]);
  }
  if (/\.cql$/i.test(name)) {
    // TextDecoder drops a byte order mark.
    const code = "path" in job ? new TextDecoder().decode(await readFile(path)) : job.source;
    return { code, sourceMap: "", path, scriptFile: name };
  }
  const { build } = await import("esbuild");
  try {
    const { outputFiles } = await build({
      ...("path" in job
        ? { entryPoints: [path] }
        : { stdin: { contents: job.source, sourcefile: name, resolveDir: process.cwd(), loader: "ts" } }),
      bundle: true,
      packages: "external",
      external: ["millrace"],
      platform: "node",
      format: "cjs",
      target: "node20",
      define: { "Math.random": RANDOM_NAME },
      // A tsconfig.json that happens to lie above the job must not change what it means.
      tsconfigRaw: {},
      absWorkingDir: process.cwd(),
      sourcemap: "external",
      outfile: "job.js",
      write: false,
      logLevel: "silent",
    });
    const text = (suffix: string): string => outputFiles.find((file) => file.path.endsWith(suffix))?.text ?? "";
    return { code: text(".js"), sourceMap: text(".map"), path: resolve(dirname(path), "job.js") };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    throw errors ? new JobError(errors.map(toDiagnostic)) : error;
  }
}

async function sizeOf(path: string): Promise<number> {
  const found = await stat(path).catch(() => null);
  if (!found?.isFile()) throw new UsageError(`There is no job file ${path}`);
  return found.size;
}

function toDiagnostic({ text, location }: Message): Diagnostic {
  if (location === null) return { message: text, location };
  // esbuild counts columns in bytes, from 0.
  const column = Buffer.from(location.lineText).subarray(0, location.column).toString().length + 1;
  return { message: text, location: { file: location.file, line: location.line, column } };
}
