import { compileJob, JobError, UsageError, type CompiledJob } from "@millrace/engine";
import type { JobDescription } from "@millrace/shared";
import { accessSync, constants, statSync } from "node:fs";
import { cachedTypeCheck } from "../checking/cached-type-check.ts";
import { causeOf } from "../system-error.ts";
import type { Assignments } from "./flag-values.ts";

/** Compiles a job file, running none of its code. Throws a JobError or UsageError. */
export async function loadJob(path: string, checkTypes: boolean): Promise<CompiledJob> {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw new UsageError(`Can't read the job ${path}: ${causeOf(error)}`);
  }
  if (!statSync(path).isFile() || !/\.(m?[jt]s|cql)$/.test(path))
    throw new UsageError(`A job is a .ts or .cql file, and ${path} isn't`);

  // First, because it refuses a source that is too large.
  const compiled = await compileJob({ path });
  const typeErrors = checkTypes && compiled.scriptFile === undefined ? await cachedTypeCheck(path) : [];
  if (typeErrors.length > 0) throw new JobError(typeErrors);
  return compiled;
}

/** Checks a job file and builds it, in a process of its own. */
export async function describeFile(path: string, params: Assignments | undefined): Promise<JobDescription> {
  const { describeInProcess } = await import("../processes/ask-process.ts");
  return describeInProcess(await loadJob(path, true), Object.fromEntries(params ?? []));
}
