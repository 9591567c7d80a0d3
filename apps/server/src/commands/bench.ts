import { Argument, InvalidArgumentError, type Command } from "commander";
import { SUITE_NAMES, type SuiteName } from "../bench/suite.ts";

const DEFAULT_ROUNDS = 9;
const MAX_ROUNDS = 100;

export function registerBench(program: Command): void {
  program
    .command("bench")
    .description("measure the engine beside its baselines, and show each figure beside its target")
    .addArgument(new Argument("[SUITE...]", "the suites to run; by default all of them").choices(SUITE_NAMES))
    .option("--json", "print one JSON document in place of tables")
    .option("--rounds <N>", "timed rounds for each figure", parseRounds, DEFAULT_ROUNDS)
    .action(async (suites: SuiteName[], options: { json?: boolean; rounds: number }) => {
      const { runBench } = await import("../bench/run-bench.ts");
      await runBench(suites.length > 0 ? suites : SUITE_NAMES, options.rounds, options.json ?? false);
    });
}

function parseRounds(text: string): number {
  const rounds = Number(text);
  if (Number.isInteger(rounds) && rounds >= 1 && rounds <= MAX_ROUNDS) return rounds;
  throw new InvalidArgumentError(`It must be a whole number from 1 to ${MAX_ROUNDS}.`);
}
