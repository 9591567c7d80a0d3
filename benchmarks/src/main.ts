import { messageOf } from "@millrace/engine";
import { Argument, InvalidArgumentError, program } from "commander";
import { formatSection, type BenchOptions } from "millrace/bench";
import { againstDbIvm } from "./db-ivm/against-db-ivm.ts";
import { CASES as DB_IVM_CASES } from "./db-ivm/cases.ts";
import { againstFlink } from "./flink/against-flink.ts";
import { CASES as FLINK_CASES } from "./flink/cases.ts";
import { flinkLibraries } from "./flink/cluster.ts";
import { CASES as INTERFACE_CASES, measureInterface } from "./interface/measure-interface.ts";
import { soak } from "./soak/soak.ts";

const PARTS = [
  "db-ivm",
  "flink",
  "interface",
  "soak",
  ...[...DB_IVM_CASES, ...FLINK_CASES, ...INTERFACE_CASES].map(({ name }) => name),
];

async function measure(parts: readonly string[], options: BenchOptions): Promise<void> {
  const chosen = <Case extends { name: string }>(peer: string, cases: readonly Case[]): Case[] =>
    cases.filter(({ name }) => parts.length === 0 || parts.includes(peer) || parts.includes(name));
  const flinkCases = chosen("flink", FLINK_CASES);
  // Better to learn now than after the other parts that Flink is missing.
  if (flinkCases.length > 0) flinkLibraries();

  console.log(`Contenders take turns for ${options.rounds} rounds after a warm-up, and must agree on their answers.`);
  const peers = {
    "db-ivm": againstDbIvm(chosen("db-ivm", DB_IVM_CASES), options),
    flink: againstFlink(flinkCases, options),
    interface: measureInterface(chosen("interface", INTERFACE_CASES), options),
  };
  for (const [peer, sections] of Object.entries(peers)) {
    for await (const section of sections) console.log(`\n${formatSection(peer, section)}`);
  }
  if (parts.length === 0 || parts.includes("soak")) console.log(`\n${formatSection("soak", await soak(options))}`);
}

function parsePositive(text: string): number {
  if (Number(text) > 0 && Number(text) <= 100) return Number(text);
  throw new InvalidArgumentError("It must be above 0 and at most 100.");
}

await program
  .name("pnpm bench")
  .description("measure Millrace beside other engines and in a browser, and show each ratio beside its target")
  .addArgument(
    new Argument("[PART...]", "a peer, the interface, one of their cases, or the soak; by default all").choices(PARTS),
  )
  .option("--rounds <N>", "timed rounds for each figure", (text) => Math.ceil(parsePositive(text)), 3)
  .option("--scale <X>", "multiplies the number of events, or a long run's time", parsePositive, 1)
  .action((parts: string[], options: BenchOptions) =>
    measure(parts, options).catch((error: unknown) => program.error(messageOf(error))),
  )
  .parseAsync();
