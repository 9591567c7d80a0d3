import type { Run } from "@millrace/engine";
import { formatCount } from "@millrace/shared/counts";
import { STANDARD_STREAM, type RunFlags } from "./flags/flags.ts";

/** What a durable run says once it has started. */
export function resumptionLines(run: Run, flags: RunFlags): string[] {
  const status = run.durability();
  if (!status?.isResumed) return [];
  const warnings = status.warnings.map((warning) => `warning: ${warning}`);
  if (run.sources().every(({ hasEnded }) => hasEnded))
    return [...warnings, `The input of the job in ${flags.dataDir} has ended, so nothing more is read.`];
  const records = run.sources().reduce((sum, source) => sum + source.records, 0);
  return [
    ...warnings,
    `Resuming from ${flags.dataDir} after ${formatCount(records)} records.${standardInput(run, flags)}`,
  ];
}

export function suspensionLines(run: Run, flags: RunFlags): string[] {
  if (run.durability()?.state !== "suspended") return [];
  return [`Suspended. The same command resumes the job.${standardInput(run, flags)}`];
}

function standardInput(run: Run, { input, inputRestarts }: RunFlags): string {
  const [name] = [...(input ?? [])].find(([, path]) => path === STANDARD_STREAM) ?? [];
  const source = run.sources().find(({ stream }) => stream.toLowerCase() === name?.toLowerCase());
  if (!source || source.hasEnded) return "";
  return inputRestarts
    ? ` The first ${formatCount(source.records)} records of standard input are skipped.`
    : ` Standard input goes on with record ${formatCount(source.records + 1)} (if it starts over, add --input-restarts).`;
}
