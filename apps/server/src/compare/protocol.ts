import type { ComparisonProgress, ComparisonResult, PresetName } from "@millrace/shared";
import type { Failure } from "../failure.ts";
import type { ComparisonPlan } from "./plan.ts";

export interface PresetRequest {
  readonly preset: PresetName;
  /** Default: the preset's own. */
  readonly rounds?: number;
  /** Multiplies the number of events. Default: 1. */
  readonly scale?: number;
}

export type ComparisonRequest = ComparisonPlan | PresetRequest;

/** The one message to a comparison's process. */
export interface Order {
  readonly request: ComparisonRequest;
  readonly scratchDir: string;
}

export type Ending =
  { kind: "finished" } | { kind: "cancelled" } | { kind: "failed"; failure: Failure; needsWrites: boolean };

export type Report =
  { kind: "progress"; progress: ComparisonProgress } | { kind: "result"; result: ComparisonResult } | Ending;

/** For a `scratchDir`: the embedded database's process may write there for a moment after a cancel. */
export const REMOVAL_RETRIES = 5;
