// "millrace/engine". What is exported here must keep working in every later release.
export type { ExecutionSettings, Problem, RunTotals } from "@millrace/shared";
export { InputError, JobError, UsageError } from "../errors.ts";
export { startJob } from "./start-job.ts";
export type * from "./types.ts";
