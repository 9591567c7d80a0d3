import { Option, type Command } from "commander";
import { assignment, wholeNumber } from "./flag-values.ts";
import { addFlinkSettings, type FlinkFlags } from "./flink/flink-flags.ts";
import { addFormatFlags } from "./format-flags.ts";
import { gather } from "./run/flags/sink-flags.ts";

export function registerExport(program: Command): void {
  const command = program
    .command("export")
    .description("print a CQL job as Flink SQL, with its sources and sinks")
    .argument("<JOB>", "a .cql file")
    .addOption(new Option("--to <SYSTEM>", "what is to run it").choices(["flink"]).makeOptionMandatory())
    .option("--input <NAME=SOURCE>", "kafka://…, or a file that is written to --shared-dir; repeatable", assignment)
    .option("--sink <OUTPUT=URL>", "kafka://… (default: files in --shared-dir); repeatable", gather)
    .option("--events <N>", "events from each generator", wholeNumber(0))
    .option("--seed <N>", "the same seed gives the same events", wholeNumber(0))
    .option("--snapshot-every <DURATION>", "the time between Flink's checkpoints (default: 10s)");
  addFormatFlags(addFlinkSettings(command)).action(async (path: string, flags: FlinkFlags) =>
    (await import("./flink/export-job.ts")).exportJob(path, flags),
  );
}
