import type { Command } from "commander";

export interface TestFlags {
  update?: boolean;
  check: boolean;
  json?: boolean;
}

export function registerTest(program: Command): void {
  program
    .command("test")
    .description("run saved test cases on a job's code, and show what differs")
    .argument("<JOB>", "a .ts file")
    .argument("[CASE...]", "files or folders; default: the job's own *.case.json files beside it")
    .option("--update", "make each case expect what the code does now")
    .option("--no-check", "skip the type check")
    .option("--json", "print the verdicts as JSON")
    .action(async (path: string, cases: string[], flags: TestFlags) =>
      (await import("./test/run-cases.ts")).runCases(path, cases, flags),
    );
}
