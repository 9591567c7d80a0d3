import type { Run } from "@millrace/engine";
import type { RunHealth } from "../api/types.ts";

export function healthOf(run: Run): RunHealth {
  return {
    durability: run.durability(),
    sources: run.sources(),
    sinks: run.sinks.status(),
    refusal: run.memory().refusal,
  };
}
