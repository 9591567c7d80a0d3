import { InvalidArgumentError, type Command } from "commander";
import { wholeNumber } from "../flag-values.ts";
import type { RunFlags } from "../run/flags/flags.ts";

export interface FlinkFlags extends RunFlags {
  /** The address of the cluster's REST API. */
  on?: string;
  sharedDir?: string;
  parallelism?: number;
  detach?: boolean;
}

export function addFlinkSettings(command: Command): Command {
  return command
    .option("--shared-dir <DIR>", "for inputs, outputs and checkpoints; the cluster must see it under the same path")
    .option("--parallelism <N>", "tasks for each operator (default: the cluster's)", wholeNumber(1));
}

export function addFlinkFlags(command: Command): Command {
  command
    .optionsGroup("Apache Flink:")
    .option("--on <flink=ADDRESS>", "run a .cql job on the session cluster with this REST address", flinkAddress);
  return addFlinkSettings(command).option("--detach", "return once the job is submitted, and leave it running");
}

function flinkAddress(text: string): string {
  if (text.startsWith("flink=")) return text.slice("flink=".length);
  throw new InvalidArgumentError("It must be as in flink=localhost:8081.");
}

const FLINK_FLAGS = ["--shared-dir", "--parallelism", "--detach"];
const FLAGS_OF_BOTH = [
  ...["--input", "--format", "--date-order", "--decimal-mark", "--time-unit", "--measurement", "--slack"],
  ...["--generate", "--events", "--seed", "--max-record", "--sort-memory", "--no-check"],
  ...["--output", "--problems", "--stats", "--sink", "--snapshot-every"],
];

/** Refuses a flag that would have no effect where the job is to run. */
export function checkFlagsFit(command: Command, { on }: FlinkFlags): void {
  const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === "cli");
  const fits = (flag: string): boolean =>
    on === undefined ? !FLINK_FLAGS.includes(flag) : ["--on", ...FLINK_FLAGS, ...FLAGS_OF_BOTH].includes(flag);
  const stray = given.find(({ long = "" }) => !fits(long))?.long;
  if (stray)
    command.error(`error: ${stray} ${on === undefined ? "needs --on flink=ADDRESS" : "has no meaning on Flink"}`);
}
