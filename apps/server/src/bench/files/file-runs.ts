import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { EXAMPLES_DIR } from "../../locations.ts";
import { THREADS } from "../suite.ts";

const COMMAND = fileURLToPath(new URL("../../../bin/millrace.js", import.meta.url));
const SCRIPT = fileURLToPath(new URL("ledger-script.js", import.meta.url));
const REPORT_PEAK = new URL("report-peak.js", import.meta.url).href;

export interface FileRun {
  /** From the first byte read to the last one written. */
  readonly workMs: number;
  readonly processMs: number;
  readonly peakMb: number;
  readonly outputHash: string;
  /** Only the command counts them. */
  readonly events?: number;
}

export function runCommand(folder: string, input: string, flags: readonly string[] = []): Promise<FileRun> {
  return runExample(folder, "ledger", `events=${input}`, flags);
}

/** `input` is STREAM=PATH. */
export function runExample(
  folder: string,
  example: string,
  input: string,
  flags: readonly string[] = [],
): Promise<FileRun> {
  return measure(folder, (output, stats) => [
    ...[COMMAND, "run", join(EXAMPLES_DIR, example, "job.ts"), "--no-check", "--threads", String(THREADS)],
    ...["--input", input, "--output", output, "--stats", stats, ...flags],
  ]);
}

export function runScript(folder: string, input: string): Promise<FileRun> {
  return measure(folder, (output, stats) => [SCRIPT, input, output, stats]);
}

async function measure(folder: string, argumentsFor: (output: string, stats: string) => string[]): Promise<FileRun> {
  const [output, stats] = [join(folder, "output.jsonl"), join(folder, "stats.json")];
  const startMs = performance.now();
  const child = spawn(process.execPath, ["--import", REPORT_PEAK, ...argumentsFor(output, stats)], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
  });
  const [messages, peakKib] = await Promise.all([
    text(child.stdio[2] as Readable),
    text(child.stdio[3] as Readable),
    once(child, "close"),
  ]);
  const processMs = performance.now() - startMs;
  if (child.exitCode !== 0) throw new Error(`A run ended with ${child.signalCode ?? child.exitCode}: ${messages}`);

  const { seconds, events } = JSON.parse(await readFile(stats, "utf8")) as { seconds: number; events?: number };
  const hash = createHash("sha256");
  for await (const piece of createReadStream(output, { highWaterMark: 2 ** 20 })) hash.update(piece as Buffer);
  await rm(output);
  return {
    events,
    workMs: 1000 * seconds,
    processMs,
    peakMb: (Number(peakKib) * 1024) / 1e6,
    outputHash: hash.digest("hex"),
  };
}
