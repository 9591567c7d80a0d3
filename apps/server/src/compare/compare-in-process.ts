import type { ComparisonProgress, ComparisonResult } from "@millrace/shared";
import { failureOf } from "../failure.ts";
import { JobProcess } from "../processes/job-process.ts";
import type { Ending, Order, Report } from "./protocol.ts";

export interface Watcher {
  readonly signal: AbortSignal;
  onProgress(progress: ComparisonProgress): void;
  /** All that is known so far. */
  onResult(result: ComparisonResult): void;
  /** What the job prints. */
  onPrint?(bytes: Buffer): void;
}

/** Runs a comparison in a process of its own, and resolves once that is gone. The signal cancels it at once. */
export async function compareInProcess(order: Order, watcher: Watcher): Promise<Ending> {
  const { signal } = watcher;
  if (signal.aborted) return { kind: "cancelled" };
  let ending = null as Ending | null;
  let step = null as string | null;
  const end = (how: Ending): void => {
    ending ??= how;
    child.kill();
  };
  const receive = (report: Report): void => {
    if (report.kind === "result") return watcher.onResult(report.result);
    if (report.kind !== "progress") return end(report);
    step = report.progress.step;
    watcher.onProgress(report.progress);
  };
  const child = new JobProcess<Order, Report>(
    new URL("./comparison-main.js", import.meta.url),
    (report) => {
      try {
        if (ending === null) receive(report);
      } catch (error) {
        end({ kind: "failed", failure: failureOf(error), needsWrites: false });
      }
    },
    watcher.onPrint,
  );
  const cancel = (): void => end({ kind: "cancelled" });
  signal.addEventListener("abort", cancel);
  child.send(order);
  const cause = await child.ended;
  signal.removeEventListener("abort", cancel);
  ending ??= { kind: "failed", failure: failureOf(new Error(cause)), needsWrites: false };
  if (ending.kind !== "failed" || step === null) return ending;
  return { ...ending, failure: { ...ending.failure, message: `${ending.failure.message} (${step})` } };
}
