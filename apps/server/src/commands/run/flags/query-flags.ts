import { DEFAULT_QUERY_SETTINGS, SCHEDULERS } from "@millrace/shared/schedulers";
import { Option, type Command } from "commander";
import { positiveNumber, wholeNumber } from "../../flag-values.ts";

export interface QueryFlags {
  quantum?: number;
  latencyBound?: string;
}

export function addQueryFlags(command: Command): Command {
  const { scheduler, quantumMs, latencyBoundMs, queueRows } = DEFAULT_QUERY_SETTINGS;
  return command
    .optionsGroup("Queries (never changes the results):")
    .addOption(new Option("--scheduler <NAME>", `which operator runs next (default: ${scheduler})`).choices(SCHEDULERS))
    .option("--quantum <MS>", `how long an operator may run at a time (default: ${quantumMs})`, positiveNumber)
    .option("--latency-bound <DURATION>", `the latency that chain-flush keeps to (default: ${latencyBoundMs}ms)`)
    .option("--queue-rows <N>", `the bound on each queue between operators (default: ${queueRows})`, wholeNumber(1));
}
