import type { Command } from "commander";

export interface DurabilityFlags {
  dataDir?: string;
  snapshotEvery?: string;
  inputRestarts?: boolean;
  dropData?: boolean;
  batchDeadline?: string;
  setAside?: string;
}

export function addDurabilityFlags(command: Command): Command {
  return command
    .optionsGroup("Durability:")
    .option("--data-dir <DIR>", "keep the job's state here: after a crash or Ctrl-C the same command resumes")
    .option("--snapshot-every <DURATION>", "the longest time between snapshots (default: 30s)")
    .option("--drop-data", "confirm that an edited job may drop stored data; millrace diff shows which")
    .option("--input-restarts", "pipes and standard input start over on a resume, so skip what has been read")
    .option(
      "--batch-deadline <DURATION>",
      "end a batch that takes longer; with --data-dir it runs again serially (default: 60s)",
    )
    .option("--set-aside <EVENT>", "go on without the event that the job has stopped at and named");
}
