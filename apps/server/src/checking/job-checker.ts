import { compileJob, JobError, type CompiledJob } from "@millrace/engine";
import type { Diagnostic } from "@millrace/shared";
import type { CheckResult } from "../api/types.ts";
import { failureOf } from "../failure.ts";
import { describeInProcess } from "../processes/ask-process.ts";
import { TypeChecker } from "./type-checker.ts";

const FILE_NAME = "job.ts";

/** Checks and compiles the sources in the catalog, without running any of their code in this process. */
export class JobChecker {
  private readonly types = new TypeChecker(FILE_NAME);

  async check(source: string, params: Record<string, string>, signal?: AbortSignal): Promise<CheckResult> {
    const [typeErrors, built] = await Promise.all([this.types.check(source, signal), build(source, params, signal)]);
    // What breaks the build is usually a type error too, and the type checker words it better.
    return typeErrors.length > 0 ? { ...built, diagnostics: typeErrors } : built;
  }

  /** Throws a JobError. */
  async compileChecked(source: string): Promise<CompiledJob> {
    const typeErrors = await this.types.check(source);
    if (typeErrors.length > 0) throw new JobError(typeErrors);
    return compileSource(source);
  }

  close(): Promise<void> {
    return this.types.close();
  }
}

export function compileSource(source: string): Promise<CompiledJob> {
  return compileJob({ source, fileName: FILE_NAME });
}

async function build(source: string, params: Record<string, string>, signal?: AbortSignal): Promise<CheckResult> {
  try {
    return { diagnostics: [], description: await describeInProcess(await compileSource(source), params, signal) };
  } catch (error) {
    const { message, diagnostics } = failureOf(error);
    const unplaced: Diagnostic = { message, location: null };
    return { diagnostics: diagnostics.length > 0 ? diagnostics : [unplaced], description: null };
  }
}
