import { formatTestCase, UsageError, type CompiledJob } from "@millrace/engine";
import type { CaseVerdict } from "@millrace/shared";
import { renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { acceptCaseInProcess, describeInProcess, runCaseInProcess } from "../../processes/ask-process.ts";
import { EXIT } from "../exit-status.ts";
import { loadJob } from "../load-job.ts";
import type { TestFlags } from "../test.ts";
import { readCases, type CaseFile } from "./case-files.ts";

const PRINTED_DIFFERENCES = 10;

type Report = CaseVerdict & { file: string; name: string; updated: boolean };

export async function runCases(path: string, given: string[], { update, check, json }: TestFlags): Promise<void> {
  const compiled = await loadJob(path, check);
  const files = given.length > 0 ? readCases(given) : await casesBeside(path, compiled);
  if (files.length === 0) {
    const place = given.length > 0 ? `in ${given.join(", ")}` : `for this job beside ${path}`;
    throw new UsageError(
      `There is no *.case.json file ${place}. Save a batch as a test case on its page, and download it. Unit tests that call testJob are run by your test runner`,
    );
  }
  const reports: Report[] = [];
  for (const file of files) {
    const report = await judge(compiled, file, update === true);
    reports.push(report);
    if (!json) console.log(describe(report));
  }
  const count = (wanted: string): number => reports.filter((report) => outcomeOf(report) === wanted).length;
  const summary = `${count("passed")} passed, ${count("FAILED")} failed${update ? `, ${count("updated")} updated` : ""}`;
  console.log(json ? JSON.stringify({ version: 1, passed: count("FAILED") === 0, cases: reports }, null, 2) : summary);
  process.exitCode = count("FAILED") > 0 ? EXIT.failed : EXIT.ok;
}

/** A folder may hold several jobs. */
async function casesBeside(path: string, compiled: CompiledJob): Promise<CaseFile[]> {
  const { name } = await describeInProcess(compiled, {});
  return readCases([dirname(path)]).filter(({ testCase }) => testCase.job === name);
}

async function judge(compiled: CompiledJob, { path, testCase }: CaseFile, update: boolean): Promise<Report> {
  const verdict = await runCaseInProcess(compiled, testCase);
  const updated = update && !verdict.passed && verdict.failure === null;
  if (updated) {
    writeFileSync(`${path}.part`, formatTestCase(await acceptCaseInProcess(compiled, testCase)));
    renameSync(`${path}.part`, path);
  }
  return { file: path, name: testCase.name, updated, ...verdict };
}

function outcomeOf({ passed, updated }: Report): string {
  return passed ? "passed" : updated ? "updated" : "FAILED";
}

function describe(report: Report): string {
  const { file, name, transactions, failure, differences, differenceCount, unknownRows } = report;
  const head = `${outcomeOf(report).padEnd(8)}${file}: ${name}`;
  if (failure !== null) return `${head}\n  ${failure}`;
  if (report.passed) return `${head} (${transactions} ${transactions === 1 ? "transaction" : "transactions"})`;
  const unprinted = differenceCount - PRINTED_DIFFERENCES;
  return [
    head,
    ...differences
      .slice(0, PRINTED_DIFFERENCES)
      .flatMap(({ subject, event, expected, actual }) => [
        `  ${subject}${event === null ? "" : `: ${event}`}`,
        `    - ${expected}`,
        `    + ${actual}`,
      ]),
    ...(unprinted > 0 ? [`  and ${unprinted} more`] : []),
    ...(unknownRows.length > 0 ? [`  Not in the case, so taken as missing: ${unknownRows.join(", ")}`] : []),
  ].join("\n");
}
