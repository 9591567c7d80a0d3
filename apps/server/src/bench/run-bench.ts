import { fork } from "node:child_process";
import { once } from "node:events";
import { availableParallelism, cpus } from "node:os";
import type { Section } from "./figures.ts";
import { formatSection } from "./format.ts";
import type { PartMessage, PartRequest } from "./part-process.ts";
import { SUITES, THREADS, type BenchOptions, type SuiteName } from "./suite.ts";

const REPORT_VERSION = 1;

/** Prints the suites' figures. A missed target is reported; contenders whose answers differ are an error. */
export async function runBench(suites: readonly SuiteName[], rounds: number, json: boolean): Promise<void> {
  const machine = { processor: cpus()[0]?.model ?? "unknown", cores: availableParallelism(), node: process.version };
  // With --json the tables show the progress, and standard output holds the document alone.
  const print = json ? console.error : console.log;
  print(`${machine.processor}, ${machine.cores} cores, Node ${machine.node}; ${THREADS} threads, ${rounds} rounds`);
  print("Contenders take turns on the same events after a warm-up, and must agree on outputs and state.");
  print("Times run from events in memory to output rows in memory: no parsing or printing, no start-up.");

  const sections: (Section & { suite: SuiteName })[] = [];
  for (const suite of suites) {
    await runSuite(suite, { rounds, scale: 1 }, (section) => {
      sections.push({ suite, ...section });
      print(`\n${formatSection(suite, section)}`);
    });
  }

  const targets = sections.flatMap(({ figures }) => figures.flatMap(({ target }) => target ?? []));
  if (targets.length > 0) print(`\n${targets.filter(({ met }) => met).length} of ${targets.length} targets met`);
  if (json) console.log(JSON.stringify({ version: REPORT_VERSION, machine, threads: THREADS, rounds, sections }));
}

export async function runSuite(
  suite: SuiteName,
  options: BenchOptions,
  onSection: (section: Section) => void,
): Promise<void> {
  const { PARTS } = await SUITES[suite]();
  for (const part of PARTS.keys()) {
    const request: PartRequest = { suite, part, options };
    const child = fork(new URL("part-process.js", import.meta.url), [JSON.stringify(request)]);
    let failure: string | undefined;
    child.on("message", (message: PartMessage) => {
      if ("section" in message) onSection(message.section);
      else failure = message.failure;
    });
    const [code, signal] = await once(child, "close");
    if (code !== 0) throw new Error(`The ${suite} suite failed: ${failure ?? signal ?? `exit code ${code}`}`);
  }
}
