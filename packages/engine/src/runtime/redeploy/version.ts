import { isDeepStrictEqual } from "node:util";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import type { TypedValues } from "../parameters.ts";
import type { StoredIds } from "./stored-ids.ts";

export const VERSION_PART = "job";

/** The code that decides what a job does with its log. */
export interface Version {
  readonly compiled: CompiledJob;
  readonly params: TypedValues;
}

/** Each snapshot holds the version that wrote it, so the first snapshot of another version is the whole switch. */
export interface SavedVersion extends Version {
  readonly ids: StoredIds;
  /** It decides which transactions abort, so a change of it is a deploy too. */
  readonly maxOperations: number;
}

export function isSameVersion(a: Version, b: Version): boolean {
  const isSameCode = codeOf(a.compiled) === codeOf(b.compiled) && a.compiled.packages === b.compiled.packages;
  return isSameCode && isDeepStrictEqual({ ...a.params }, { ...b.params });
}

/** Without the comments in which the bundler names each file, as seen from the working directory. */
function codeOf({ code, sourceMap }: CompiledJob): string {
  if (sourceMap === "") return code;
  const comments = new Set((JSON.parse(sourceMap) as { sources: string[] }).sources.map((file) => `// ${file}`));
  return code
    .split("\n")
    .filter((line) => !comments.has(line))
    .join("\n");
}
