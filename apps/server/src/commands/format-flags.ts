import type { FormatOptions } from "@millrace/shared";
import { InvalidArgumentError, type Command } from "commander";
import type { Assignments } from "./flag-values.ts";

export interface FormatFlags extends Omit<FormatOptions, "measurement"> {
  /** By input; the one for all others is under the empty name. */
  measurement?: Assignments;
}

export function addFormatFlags(command: Command): Command {
  return command
    .option("--format <NAME>", "csv, tsv, jsonl, json or influx (default: told from the content)")
    .option("--date-order <ORDER>", "dmy, mdy or ymd: how to read a date such as 03/04/2021")
    .option("--decimal-mark <MARK>", '"." or ",": how to read a number such as 1,234')
    .option("--time-unit <UNIT>", "s, ms, us or ns: what a time that is a bare number counts")
    .option("--measurement <[INPUT=]NAME>", "of line protocol, read only this measurement; repeatable", measurement);
}

export function formatOptionsOf(flags: FormatFlags, input = ""): FormatOptions {
  const { format, dateOrder, decimalMark, timeUnit, measurement } = flags;
  const own = [...(measurement ?? [])].find(([name]) => name.toLowerCase() === input.toLowerCase());
  return { format, dateOrder, decimalMark, timeUnit, measurement: own?.[1] ?? measurement?.get("") };
}

/** An input that `--measurement` names, and that isn't among these. */
export function strayMeasuredInput({ measurement }: FormatFlags, inputs: readonly string[]): string | undefined {
  const known = new Set(["", ...inputs.map((name) => name.toLowerCase())]);
  return [...(measurement?.keys() ?? [])].find((name) => !known.has(name.toLowerCase()));
}

function measurement(text: string, earlier: Assignments | undefined): Assignments {
  const at = text.indexOf("=");
  const input = text.slice(0, Math.max(at, 0));
  if (earlier?.has(input)) throw new InvalidArgumentError("An input has one measurement. Write INPUT=NAME for each.");
  return new Map(earlier).set(input, text.slice(at + 1));
}
