import type { ExecutionSettings, RunTotals, SourceLocation } from "@millrace/shared";
import type { StampedRows } from "../columns/batch.ts";
import type { Field } from "../columns/field.ts";
import { recordAt } from "../columns/rows.ts";
import type { JobModule } from "../compiler/job-module.ts";
import { recordToJson } from "../formats/index.ts";
import type { Pool } from "../threads/pool.ts";
import type { RetentionRing } from "../transactions/retention/retention-ring.ts";
import type { Failure } from "../user-code/failure.ts";
import type { Durability } from "./durability/durability.ts";
import type { JobClock } from "./job-clock.ts";
import type { MemoryLimit } from "./memory-limit.ts";
import type { Wakeups } from "./operator.ts";
import type { OwnPartition } from "./own-partition.ts";
import type { Deployment } from "./redeploy/deployment.ts";
import type { RunAborts } from "./run-aborts.ts";
import type { RunControl } from "./run-control.ts";
import type { RunOptions } from "./run-options.ts";
import type { StuckEvents } from "./stuck-events/stuck-events.ts";

/** What the operators of one run have in common. */
export interface RunContext {
  readonly options: RunOptions;
  readonly module: JobModule;
  /** Null unless the run is restricted to one. */
  readonly partition: OwnPartition | null;
  readonly pool: Pool;
  readonly clock: JobClock;
  readonly durability: Durability;
  readonly control: RunControl;
  readonly deployment: Deployment;
  readonly memory: MemoryLimit;
  readonly stuckEvents: StuckEvents;
  readonly wakeups: Wakeups;
  readonly retention: RetentionRing;
  readonly totals: Omit<RunTotals, "seconds">;
  readonly aborts: RunAborts;
  readonly maxOperations: number;
  /** Replaced between batches when the run is reconfigured. */
  settings: ExecutionSettings;
  startedAtMs: number;
  /** Called when state may have grown. Past the limit a durable run is held, and any other throws. */
  checkMemory(): void;
  /** Hears of each event on which the job's code has failed. */
  onFailedEvent?(event: FailedEvent, cause: string): void;
}

export interface FailedEvent {
  readonly operator: string;
  readonly fields: readonly Field[];
  readonly rows: StampedRows;
  readonly row: number;
  /** Stands in if the failure's stack has no frame of the job's. */
  readonly declaredAt: SourceLocation | null;
}

export function reportError(context: RunContext, event: FailedEvent, failure: Failure): void {
  const { operator, fields, rows, row, declaredAt } = event;
  context.onFailedEvent?.(event, failure.reason);
  context.totals.errors++;
  context.options.onProblem?.({
    kind: "error",
    operator,
    ts: rows.time[row],
    message: failure.reason,
    location: context.module.locate(failure.stack) ?? declaredAt,
    event: recordToJson(fields, recordAt(fields, rows, row)),
  });
}
