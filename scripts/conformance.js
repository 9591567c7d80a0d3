// Runs a conformance suite's checker against the built command line, under each scheduler and with batches of one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { availableParallelism } from "node:os";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";
import { SCHEDULERS } from "../packages/shared/dist/schedulers.js";
import { ROOT } from "./commands.js";

if (process.argv.length !== 3) {
  console.error("Usage: node scripts/conformance.js CHECKER");
  process.exit(2);
}
const checker = resolve(process.argv[2]);
// Each pass starts a process for every case, so batches of one get no pass of their own.
const waiting = SCHEDULERS.map((name, index) => ["--scheduler", name, ...(index === 0 ? ["--batch-size", "1"] : [])]);

async function work() {
  for (let flags; (flags = waiting.shift());) {
    const child = spawn(checker, ["--", ...flags], { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });
    const [report, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
    console.log(`${flags.join(" ")}: ${report.trim()}`);
    if (status !== 0) process.exitCode = 1;
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
