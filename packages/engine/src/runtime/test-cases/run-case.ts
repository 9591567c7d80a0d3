import type { CaseResults, CaseVerdict, TestCase } from "@millrace/shared";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import { InputError, UsageError } from "../../errors.ts";
import type { JobPlan } from "../../plan/plan.ts";
import { buildJob } from "../load-job.ts";
import { CaseGroup } from "./case-group.ts";
import { differencesOf } from "./differences.ts";

const SHOWN_DIFFERENCES = 100;
const SHOWN_UNKNOWN_ROWS = 5;

/** Runs a test case on a job's code, and compares the results with those that it expects. */
export function runTestCase(compiled: CompiledJob, testCase: TestCase): CaseVerdict {
  try {
    const { results, unknownRows } = play(planFor(compiled, testCase), testCase);
    const differences = differencesOf(testCase, results);
    return {
      passed: differences.length === 0,
      transactions: results.transactions.length,
      failure: null,
      differences: differences.slice(0, SHOWN_DIFFERENCES),
      differenceCount: differences.length,
      unknownRows: unknownRows.slice(0, SHOWN_UNKNOWN_ROWS),
    };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof UsageError)) throw error;
    return {
      passed: false,
      transactions: 0,
      failure: error.message,
      differences: [],
      differenceCount: 0,
      unknownRows: [],
    };
  }
}

/** The same case, expecting what this code does. */
export function acceptTestCase(compiled: CompiledJob, testCase: TestCase): TestCase {
  return { ...testCase, expected: play(planFor(compiled, testCase), testCase).results };
}

function planFor(compiled: CompiledJob, { params }: TestCase): JobPlan {
  if (compiled.scriptFile !== undefined) throw new UsageError("A test case runs transactions, and a CQL job has none");
  return buildJob(compiled, params).plan;
}

function play(plan: JobPlan, testCase: TestCase): { results: CaseResults; unknownRows: string[] } {
  const { state, events } = testCase;
  const until = testCase.until ?? events.at(-1)?.ts ?? -Infinity;
  const groups = plan.groups.map((group) => new CaseGroup(plan, group, state));
  const expireUntil = (ts: number): CaseResults["transactions"] =>
    groups.flatMap((group) => [...group.expireUntil(ts)]);

  const transactions = events.flatMap((event, at) => {
    if (at > 0 && event.ts < events[at - 1].ts) throw new InputError(`Event ${at + 1} is earlier than the one before`);
    const { group, member } = findOperator(groups, event.operator);
    return [...expireUntil(event.ts), group.run(member, event, at + 1)];
  });
  const all = transactions.concat(expireUntil(until));
  const tables = groups.flatMap((group) => group.tables);
  return {
    results: { transactions: all, changes: tables.flatMap((table) => table.changes()) },
    unknownRows: tables.flatMap((table) => table.unknownRows()),
  };
}

function findOperator(groups: readonly CaseGroup[], name: string): { group: CaseGroup; member: number } {
  for (const property of ["name", "renamedFrom"] as const) {
    for (const group of groups) {
      const member = group.plan.members.findIndex(({ node, expired }) => !expired && node?.[property] === name);
      if (member >= 0) return { group, member };
    }
  }
  throw new InputError(`This code has no transact operator "${name}". If it was renamed, declare renamedFrom`);
}
