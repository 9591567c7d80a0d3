import type { Run } from "@millrace/engine";
import type { RunHealth } from "../../api/run-types.ts";

export function healthOf(run: Run, isOutputCut: boolean): RunHealth {
  const { sizeBytes, limitBytes, refusal } = run.memory();
  return {
    durability: run.durability(),
    sources: run.sources(),
    sinks: run.sinks.status(),
    refusal,
    memory: { residentBytes: process.memoryUsage.rss(), stateBytes: sizeBytes, limitBytes },
    isOutputCut,
  };
}
