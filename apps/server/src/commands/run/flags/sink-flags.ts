import type { OutputFormat } from "@millrace/shared";
import { InvalidArgumentError, Option, type Command } from "commander";

/** `to` is the first row that isn't sent. */
export type Resend = { name: string; rows: { from: number; to: number } | "dead-letters" };

export interface SinkFlags {
  outputFormat?: OutputFormat;
  /** Each is OUTPUT=URL. */
  sink?: string[];
  dropSinks?: boolean;
  deadLetters?: string;
  resend?: Resend[];
  discardDeadLetters?: string[];
}

/** A sink's URL is checked later: a refusal here would print it, password and all. */
export function addSinkFlags(command: Command): Command {
  const format = new Option("--output-format <NAME>", "of --output (default: csv for a .csv file, else jsonl)");
  return command
    .addOption(format.choices(["jsonl", "csv"] satisfies OutputFormat[]))
    .optionsGroup("Sinks:")
    .option(
      "--sink <OUTPUT=URL>",
      "deliver to a file, postgres://, http(s)://, kafka:// or nats://; repeatable",
      gather,
    )
    .option("--drop-sinks", "forget the data directory's sinks that this call leaves out")
    .option("--dead-letters <FILE>", "the rows that sinks didn't get, a line each")
    .option("--resend <SINK=ROWS>", 'send rows again: FIRST-LAST or "dead-letters"; repeatable', resend)
    .option("--discard-dead-letters <SINK>", "forget a sink's dead letters; repeatable", gather);
}

export function gather(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

function resend(text: string, earlier: Resend[] = []): Resend[] {
  const [, name, first, last = first] = /^(.+)=(?:dead-letters|(\d+)(?:-(\d+))?)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError("It must be as in results=100-199 or results=dead-letters.");
  return [...earlier, { name, rows: first ? { from: Number(first), to: Number(last) + 1 } : "dead-letters" }];
}
