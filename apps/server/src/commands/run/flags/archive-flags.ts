import type { Command } from "commander";

export interface ArchiveFlags {
  /** Each is STREAM=FOLDER, and perhaps options after a #. */
  archive?: string[];
}

export function addArchiveFlags(command: Command): Command {
  return command
    .optionsGroup("Archives:")
    .option(
      "--archive <STREAM=FOLDER>",
      "keep a stream as Parquet files, as in readings=history#retention=30d&downsample=1h; repeatable",
      (text: string, earlier: string[] = []) => [...earlier, text],
    );
}
