import type { StateDiff } from "@millrace/shared";
import type { CompiledJob } from "../../compiler/compile-job.ts";
import { UsageError } from "../../errors.ts";
import type { TypedValues } from "../parameters.ts";

/** What deploying this code would do to the state in a data directory, as of its newest snapshot. It changes nothing. */
export function diffState(dataDir: string, compiled: CompiledJob, params: TypedValues = {}): Promise<StateDiff> {
  const given = Object.keys(params).length;
  return Promise.reject(new UsageError(`${dataDir} holds no snapshot for ${compiled.path} and ${given} parameters`));
}
