/**
 * A job's source can carry what it imports, so that it stays one text that compiles anywhere:
 *
 *     import { fee } from "./fees.ts"; …                   the job as it was written
 *     //# millrace-imports {"version":1,"files":…}
 */
import { IMPORTS_MARK } from "@millrace/shared/carried-imports";
import { dirname, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { JobError } from "../errors.ts";
import { requireAtRunTime } from "./package-imports.ts";

const VERSION = 1;

/** Stands for the job itself among the paths. */
export const JOB_PATH = "";

export interface CarriedFile {
  /** Absent for the job itself. */
  readonly text?: string;
  /** The path that each of its imports leads to, or null for a package that is required at run time. */
  readonly imports: Readonly<Record<string, string | null>>;
}

export interface CarriedImports {
  /** By their path from the job's folder. */
  readonly files: Readonly<Record<string, CarriedFile>>;
  /** A CommonJS module whose export has, by each package's name, a function that loads it. */
  readonly packages?: string;
}

export function withCarriedImports(source: string, carried: CarriedImports): string {
  // JSON allows two characters that would end a comment.
  const json = JSON.stringify({ version: VERSION, ...carried }).replace(
    /[\u2028\u2029]/g,
    (character) => `\\u${character.charCodeAt(0).toString(16)}`,
  );
  return `${source.replace(/^#!/, "//")}\n${IMPORTS_MARK}${json}\n`;
}

/** Null if the source carries nothing. */
export function carriedImportsOf(source: string): CarriedImports | null {
  const start = source.lastIndexOf(`\n${IMPORTS_MARK}`);
  if (start < 0) return null;
  const { version = 0, files, packages } = parseLine(source.slice(start + 1 + IMPORTS_MARK.length).split("\n", 1)[0]);
  const refusal = (message: string): JobError => new JobError([{ message, location: null }]);
  if (version > VERSION) throw refusal("This job was deployed by a newer Millrace. Upgrade it");
  if (!files?.[JOB_PATH]) throw refusal("The line that carries this job's imports is damaged. Deploy the job again");
  return { files, packages };
}

function parseLine(json: string): Partial<CarriedImports & { version: number }> {
  try {
    return { ...(JSON.parse(json) as object) };
  } catch {
    return {};
  }
}

/** Serves a job and the files that it carries from memory. The job must be the entry point. */
export function carriedImports(jobPath: string, source: string, { files }: CarriedImports): Plugin {
  return {
    name: "carried-imports",
    setup(build) {
      build.onResolve({ filter: /./ }, (args) => {
        const importer = files[args.pluginData as string] as CarriedFile | undefined;
        if (args.kind !== "entry-point" && !Object.hasOwn(importer?.imports ?? {}, args.path)) return undefined;
        const target = importer ? importer.imports[args.path] : JOB_PATH;
        if (target === null) return requireAtRunTime(args);
        if (target === JOB_PATH) return { path: jobPath, pluginData: target };
        const path = resolve(dirname(jobPath), target);
        // The job may have been given the name of one of its files.
        return { path, suffix: path === jobPath ? "?imported" : "", pluginData: target };
      });
      build.onLoad({ filter: /./, namespace: "file" }, ({ path, pluginData }) => {
        if (typeof pluginData !== "string") return undefined;
        const contents = pluginData === JOB_PATH ? source : files[pluginData].text;
        return { contents, loader: "default", resolveDir: dirname(path), pluginData };
      });
    },
  };
}
