import { formatTestCase, messageOf, parseTestCase, type CompiledJob } from "@millrace/engine";
import type { CaseVerdict, TestCase } from "@millrace/shared";
import type { SavedTestCase, TestCaseService } from "../api/test-case-types.ts";
import { compileProgram } from "../checking/job-checker.ts";
import { acceptCaseInProcess, makeCaseInProcess, runCaseInProcess } from "../processes/ask-process.ts";
import { badRequest, conflict, refuse } from "./refusal.ts";
import type { RetainedBatches } from "./retained-batches.ts";
import type { Workspace } from "./workspace.ts";

const MAX_CASES = 100;

/** Whatever goes wrong here is the job's code or the case, and the user can mend either. */
function blameInput(error: unknown): never {
  badRequest(messageOf(error));
}

function compile(source: string): Promise<CompiledJob> {
  return compileProgram({ language: "typescript", source }).catch(blameInput);
}

export class TestCases implements TestCaseService {
  constructor(
    private readonly workspace: Workspace,
    private readonly retained: RetainedBatches,
  ) {}

  list(jobId: number): SavedTestCase[] {
    return this.workspace.testCases.list(jobId);
  }

  async fromBatch(runId: number, batch: number, name: string): Promise<SavedTestCase> {
    const { jobId } = this.workspace.runs.get(runId);
    const { compiled, params, bytes } = await this.retained.open(runId, batch);
    return this.add(jobId, await makeCaseInProcess(compiled, params, bytes, name).catch(blameInput));
  }

  import(jobId: number, fileName: string, text: string): SavedTestCase {
    try {
      return this.add(jobId, parseTestCase(text, fileName));
    } catch (error) {
      refuse(error);
    }
  }

  export(id: number): string {
    return formatTestCase(this.workspace.testCases.get(id));
  }

  async run(id: number, source: string, signal?: AbortSignal): Promise<CaseVerdict> {
    const testCase = this.workspace.testCases.get(id);
    return runCaseInProcess(await compile(source), testCase, signal).catch(blameInput);
  }

  async accept(id: number, source: string): Promise<void> {
    const { testCases } = this.workspace;
    const testCase = testCases.get(id);
    testCases.replace(id, await acceptCaseInProcess(await compile(source), testCase).catch(blameInput));
  }

  delete(id: number): void {
    this.workspace.testCases.delete(id);
  }

  private add(jobId: number, testCase: TestCase): SavedTestCase {
    const { jobs, testCases } = this.workspace;
    if (testCases.list(jobs.get(jobId).id).length >= MAX_CASES)
      conflict(`A job may have ${MAX_CASES} test cases. Delete one first`);
    return testCases.add(jobId, testCase);
  }
}
