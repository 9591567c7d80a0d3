import { STRATEGIES } from "@millrace/shared/strategies";
import { InvalidArgumentError, type Command } from "commander";
import { assignment, optionalAssignment, positiveNumber, sizeInBytes, wholeNumber } from "./flag-values.ts";
import { addFlinkFlags, checkFlagsFit, type FlinkFlags } from "./flink/flink-flags.ts";
import { addFormatFlags } from "./format-flags.ts";
import { addArchiveFlags } from "./run/flags/archive-flags.ts";
import { addDurabilityFlags } from "./run/flags/durability-flags.ts";
import { addInvokeFlags } from "./run/flags/invoke-flags.ts";
import { addQueryFlags } from "./run/flags/query-flags.ts";
import { addSinkFlags } from "./run/flags/sink-flags.ts";

export function registerRun(program: Command): void {
  const command = program
    .command("run")
    .description("run a job to the end of its input")
    .argument("<JOB>", "a .ts or .cql file");
  addFlinkFlags(addRunFlags(command)).action(async (path: string, flags: FlinkFlags) => {
    checkFlagsFit(command, flags);
    if (flags.on !== undefined) return (await import("./flink/run-on-flink.ts")).runOnFlink(path, flags.on, flags);
    const { runJob } = await import("./run/run-job.ts");
    await runJob(path, flags);
  });
}

export function addRunFlags(command: Command): Command {
  command
    .option("--set <NAME=VALUE>", "a job parameter, or STREAM.SETTING of a generator; repeatable", assignment)
    .option("--no-check", "skip the type check")

    .optionsGroup("Input:")
    .option(
      "--input <NAME=SOURCE>",
      "feed a stream or fill a table from a file, - (standard input), follow:FILE, kafka://…, nats://… or mqtt://…; repeatable",
      assignment,
    );

  addFormatFlags(command)
    .option("--slack <DURATION>", "how far out of order live input may be")
    .option("--idle-timeout <DURATION>", "how long a live stream may be silent before its time moves on")

    .optionsGroup("Generators (used for every stream if no stream has an input):")
    .option("--generate <STREAM[=GENERATOR]>", "feed a stream from a generator; repeatable", optionalAssignment)
    .option("--events <N>", "events from each generator", wholeNumber(0))
    .option("--rate <N>", "events a second from each generator (default: unpaced)", positiveNumber)
    .option("--seed <N>", "the same seed gives the same events", wholeNumber(0))

    .optionsGroup("Results:")
    .option("--output <FILE>", "the output lines (default: standard output)")
    .option("--dump-state <FILE>", "the final tables, a line for each row")
    .option("--problems <FILE>", "every rejected record, late event and error, a line each")
    .option("--stats <FILE>", "the summary as JSON");

  addDurabilityFlags(addArchiveFlags(addSinkFlags(command)))
    .optionsGroup("Execution (never changes the results):")
    .option("--strategy <NAME>", `${STRATEGY_FORMS} (default: adaptive)`, strategy)
    .option("--threads <N>", "all computing threads (default: one for each core)", wholeNumber(1))
    .option("--batch-size <N>", "the most transactions or rows in one batch (default: 10240)", wholeNumber(1));

  return addInvokeFlags(addQueryFlags(command))
    .optionsGroup("Limits:")
    .option("--max-operations <N>", "operations in one transaction (default: 100000)", wholeNumber(1))
    .option("--max-memory <SIZE>", "memory for tables and queries (default: half the machine's)", sizeInBytes)
    .option("--max-record <SIZE>", "one record of the input (default: 16MiB)", sizeInBytes)
    .option("--sort-memory <SIZE>", "memory for scanning and sorting a file (default: 32MiB)", sizeInBytes);
}

const STRATEGY_FORMS = "adaptive, serial, tstream, sstore or {bfs,dfs,signal}/{op,chain}/{eager,lazy}";

function strategy(name: string): string {
  if (STRATEGIES.some((known) => known === name)) return name;
  throw new InvalidArgumentError(`It must be one of ${STRATEGIES.join(", ")}.`);
}
