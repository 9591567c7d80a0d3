import { compileJob, JobError, type CompiledJob } from "@millrace/engine";
import type { Diagnostic } from "@millrace/shared";
import type { CheckResult, Program } from "../api/job-types.ts";
import type { Language } from "../api/schemas.ts";
import { diagnosticsOf, failureOf } from "../failure.ts";
import { describeInProcess } from "../processes/ask-process.ts";
import { TypeChecker } from "./type-checker.ts";

export const FILE_NAMES: Record<Language, string> = { typescript: "job.ts", cql: "job.cql" };

/** Checks and compiles the sources in the catalog, without running any of their code in this process. */
export class JobChecker {
  private readonly types = new TypeChecker(FILE_NAMES.typescript);

  async check(program: Program, params: Record<string, string>, signal?: AbortSignal): Promise<CheckResult> {
    const [typeErrors, built] = await Promise.all([this.typeErrors(program, signal), build(program, params, signal)]);
    // What breaks the build is usually a type error too, and the type checker words it better.
    return typeErrors.length > 0 ? { ...built, diagnostics: typeErrors } : built;
  }

  /** Throws a JobError. */
  async compileChecked(program: Program): Promise<CompiledJob> {
    const typeErrors = await this.typeErrors(program);
    if (typeErrors.length > 0) throw new JobError(typeErrors);
    return compileProgram(program);
  }

  close(): Promise<void> {
    return this.types.close();
  }

  /** CQL's types are checked as it is compiled. */
  private async typeErrors({ language, source }: Program, signal?: AbortSignal): Promise<Diagnostic[]> {
    return language === "typescript" ? this.types.check(source, signal) : [];
  }
}

export function compileProgram({ language, source }: Program): Promise<CompiledJob> {
  return compileJob({ source, fileName: FILE_NAMES[language] });
}

async function build(program: Program, params: Record<string, string>, signal?: AbortSignal): Promise<CheckResult> {
  try {
    return { diagnostics: [], description: await describeInProcess(await compileProgram(program), params, signal) };
  } catch (error) {
    return { diagnostics: diagnosticsOf(failureOf(error)), description: null };
  }
}
