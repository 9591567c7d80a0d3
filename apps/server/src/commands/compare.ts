import { GOALS, MAX_ROUNDS, PRESET_NAMES } from "@millrace/shared/comparison-names";
import { Option, type Command } from "commander";
import type { CompareFlags } from "./compare/flags.ts";
import { assignment, positiveNumber, wholeNumber } from "./flag-values.ts";
import { addRunFlags } from "./run.ts";

/** Groups of run's flags that keep or deliver results. They are taken, so that a call can be reused, but are off. */
const GROUPS_THAT_ARE_OFF = /^(Results|Sinks|Archives|Durab)/;

export function registerCompare(program: Command): void {
  const command = program
    .command("compare")
    .description("run variants of a job on identical input, and tell whether they agree and which is best")
    .argument("[JOB...]", "a .ts or .cql file; several are versions to compare")
    .option("--vary <SETTING=A,B,…>", "the variants, such as strategy=serial,adaptive; repeatable", assignment)
    .option(
      "--sweep <NAME=A,B,…>",
      "repeat for each value of a parameter, a generator's setting, a run setting, events or interval",
      assignment,
    )
    .option("--rounds <N>", "timed runs of each variant (default: 5)", wholeNumber(1, MAX_ROUNDS))
    .addOption(new Option("--goal <NAME>", "what a winner is best at (default: throughput)").choices(GOALS))
    .option("--allow-writes", "let every run write to the database of --database")
    .addOption(new Option("--preset <NAME>", "a ready comparison, in place of a job").choices(PRESET_NAMES))
    .option("--scale <FACTOR>", "multiplies a preset's events", positiveNumber)
    .addOption(new Option("--json", "print the whole result as JSON").conflicts("csv"))
    .option("--csv", "print a line for each point, variant and round");

  const off = addRunFlags(command).options.filter((option) => GROUPS_THAT_ARE_OFF.test(option.helpGroupHeading ?? ""));
  for (const option of off) option.hideHelp();
  command.action(async (paths: string[], flags: CompareFlags) => {
    const given = command.options.filter((option) => command.getOptionValueSource(option.attributeName()) === "cli");
    const namesOf = (options: Option[]): string[] => options.map(({ long }) => long as string);
    const { compareJob } = await import("./compare/compare-job.ts");
    await compareJob(paths, flags, { given: namesOf(given), off: namesOf(given.filter((each) => off.includes(each))) });
  });
}
