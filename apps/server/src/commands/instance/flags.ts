import { InvalidArgumentError, type Command } from "commander";
import { addRunFlags } from "../run.ts";
import type { RunFlags } from "../run/flags/flags.ts";

export interface InstanceFlags extends RunFlags {
  dataDir: string;
  name?: string;
  group?: string;
  lease?: string;
}

/** The flags of `run` that mean something else here. */
const MEANINGS: Record<string, string> = {
  "--input":
    "feed a stream from kafka://HOST/TOPIC or nats://HOST/SUBJECT.{partition}, or fill a table from a file; repeatable",
  "--data-dir": "the folder that all instances share, for each partition's state (required)",
  "--output": "add the output lines of this instance's partitions to a file (default: standard output)",
  "--problems": "add their rejected records, late events and errors to a file",
  "--dead-letters": "add a partition's dead letters to a file whenever it stops",
  "--dump-state": "the tables of the partitions that this instance has when it is stopped",
  "--stats": "its status at that time, as JSON",
  "--sink": "deliver each partition's rows; {partition} in the URL is its number; repeatable",
  "--resend": "SINK=dead-letters sends them again, whenever this instance takes a partition; repeatable",
  "--set-aside": "go on without the event that a partition has stopped at and named, as PARTITION:EVENT",
  "--threads": "computing threads for each partition (default: 1)",
  "--max-memory": "memory for each partition's tables and queries (default: half the machine's)",
};

const REFUSALS: [flags: string[], reason: string][] = [
  [
    ["--generate", "--events", "--rate", "--seed"],
    "its streams come from a broker. Publish a generator's events with millrace run --sink",
  ],
  [["--input-restarts"], "it reads no pipe"],
  [
    ["--output-format"],
    "--output mixes partitions and runs, so it is JSON Lines. For CSV use --sink OUTPUT=FILE-{partition}.csv",
  ],
  [["--archive"], "an archive has one writer, and can't follow a partition"],
  [["--round-trip", "--round-trip-jitter"], "it can't use SQLite"],
];

export function addInstanceFlags(command: Command): Command {
  command
    .optionsGroup("Instance:")
    .option("--name <NAME>", "what the dashboard calls this instance (default: the machine's name)")
    .option("--group <NAME>", "instances of one group share the partitions (default: the job's name)", groupName)
    .option("--lease <DURATION>", "how long this instance may be silent before others take over (default: 10s)")
    .optionsGroup("Job:");
  for (const option of addRunFlags(command).options) {
    const flag = option.long ?? "";
    option.description = MEANINGS[flag] ?? option.description;
    option.hideHelp(reasonAgainst(flag) !== undefined).makeOptionMandatory(flag === "--data-dir");
  }
  return command;
}

export function checkInstanceFlags(command: Command): void {
  for (const option of command.options) {
    const reason = reasonAgainst(option.long ?? "");
    if (reason && command.getOptionValueSource(option.attributeName()) === "cli")
      command.error(`error: ${option.long} has no meaning for an instance: ${reason}`);
  }
}

function reasonAgainst(flag: string): string | undefined {
  return REFUSALS.find(([flags]) => flags.includes(flag))?.[1];
}

function groupName(text: string): string {
  if (/^[\w-]{1,100}$/.test(text)) return text;
  throw new InvalidArgumentError("It must be up to 100 letters, digits, dashes and _.");
}
