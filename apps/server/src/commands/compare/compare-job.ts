import { UsageError } from "@millrace/engine";
import type { ComparisonResult } from "@millrace/shared";
import { Console } from "node:console";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isatty } from "node:tty";
import { compareInProcess } from "../../compare/compare-in-process.ts";
import { comparisonCsv, comparisonJson } from "../../compare/export.ts";
import { REMOVAL_RETRIES, type Order } from "../../compare/protocol.ts";
import { errorOf } from "../../failure.ts";
import { EXIT } from "../exit-status.ts";
import { DATABASE_VARIABLE } from "../run/flags/invoke-flags.ts";
import { Terminal } from "../run/terminal.ts";
import type { CompareFlags } from "./flags.ts";
import { comparisonReport } from "./report.ts";
import { planOf, presetRequest } from "./request.ts";

const SIGNALS = ["SIGINT", "SIGTERM"] as const;

/** `given` are the flags of the call, and `off` those of them that a comparison leaves out. */
export async function compareJob(
  paths: readonly string[],
  flags: CompareFlags,
  { given, off }: Record<"given" | "off", readonly string[]>,
): Promise<void> {
  delete process.env.MILLRACE_TOKEN;
  delete process.env[DATABASE_VARIABLE];
  // A job is built here too, and what it logs must stay out of the result.
  globalThis.console = new Console(process.stderr);
  const scratchDir = mkdtempSync(join(tmpdir(), "millrace-compare-"));
  try {
    const { preset, rounds, scale } = flags;
    const request = preset
      ? presetRequest(paths, { preset, rounds, scale }, given)
      : await planOf(paths, flags, scratchDir);
    if (off.length > 0)
      console.warn(`warning: a comparison keeps and delivers nothing, so it leaves out ${off.join(", ")}`);
    await runAndPrint({ request, scratchDir }, flags);
  } finally {
    rmSync(scratchDir, { recursive: true, force: true, maxRetries: REMOVAL_RETRIES });
  }
}

async function runAndPrint(order: Order, flags: CompareFlags): Promise<void> {
  const terminal = new Terminal(isatty(2));
  const stopping = new AbortController();
  const stop = (signal: string): void => stopping.abort(signal);
  for (const signal of SIGNALS) process.on(signal, stop);
  let result = null as ComparisonResult | null;
  const ending = await compareInProcess(order, {
    signal: stopping.signal,
    onProgress: ({ done, total, step }) => terminal.showBar(done / total, step),
    onResult: (latest) => (result = latest),
    onPrint: (bytes) => terminal.print(bytes),
  });
  for (const signal of SIGNALS) process.off(signal, stop);
  terminal.clearBar();

  if (ending.kind === "failed") {
    const { failure, needsWrites } = ending;
    throw needsWrites ? new UsageError(`${failure.message}. To allow that, add --allow-writes`) : errorOf(failure);
  }
  const totals = result?.points.flatMap(({ measurements }) => measurements.map((each) => each.totals)) ?? [];
  if (ending.kind === "cancelled") process.exitCode = EXIT[stopping.signal.reason as (typeof SIGNALS)[number]];
  else if (totals.some(({ rejected, late, errors }) => rejected + late + errors > 0)) process.exitCode = EXIT.problems;
  if (result === null) return;
  for (const warning of result.warnings) terminal.print(`warning: ${warning}\n`);
  process.stdout.on("error", () => (process.exitCode = EXIT.SIGPIPE));
  process.stdout.write((flags.json ? comparisonJson : flags.csv ? comparisonCsv : comparisonReport)(result));
}
