import type { QuerySettings } from "@millrace/shared";
import type { PreviewHooks } from "../preview/hooks.ts";
import type { KernelOperator } from "./kernel-operator.ts";
import type { QueryMeter } from "./query-meter.ts";

/** Moves rows between the queries and the rest of the job. That is cheap, so it is never scheduled. */
export interface Border {
  /** Says whether it did anything. */
  pump(): boolean;
}

/** What the operators of a run's queries have in common. */
export interface QueryContext {
  readonly settings: QuerySettings & { readonly batchSize: number };
  readonly meter: QueryMeter;
  readonly preview?: PreviewHooks;
  /** The job's first instant. No operator runs until it is known. */
  readonly start: number | null;
  /** The job's clock has certainly reached this. */
  readonly latest: number;
  /** The run was stopped before its input had ended. */
  readonly wasCutShort: boolean;
  /** Schedules the operator if it can work. */
  offer(operator: KernelOperator): void;
  /** Has the border pumped before the next operator runs. */
  prime(border: Border): void;
  /** Tells that some operator has emitted all that it ever will. */
  noteClosed(): void;
}
