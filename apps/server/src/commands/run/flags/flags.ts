import type { ExecutionSettings } from "@millrace/shared";
import type { Assignments } from "../../flag-values.ts";
import type { FormatFlags } from "../../format-flags.ts";
import type { ArchiveFlags } from "./archive-flags.ts";
import type { DurabilityFlags } from "./durability-flags.ts";
import type { InvokeFlags } from "./invoke-flags.ts";
import type { QueryFlags } from "./query-flags.ts";
import type { SinkFlags } from "./sink-flags.ts";

export interface RunFlags
  extends Partial<ExecutionSettings>, InvokeFlags, QueryFlags, FormatFlags, SinkFlags, ArchiveFlags, DurabilityFlags {
  set?: Assignments;
  check: boolean;
  input?: Assignments;
  slack?: string;
  idleTimeout?: string;
  generate?: Assignments;
  events?: number;
  rate?: number;
  seed?: number;
  output?: string;
  dumpState?: string;
  problems?: string;
  stats?: string;
  maxOperations?: number;
  maxMemory?: number;
  maxRecord?: number;
  sortMemory?: number;
}

/** As a file's name: standard input or output. */
export const STANDARD_STREAM = "-";

/** Flags that were left out must not hide the defaults. */
export function withoutUndefined<Values extends object>(values: Values): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([, value]) => value !== undefined)) as Partial<Values>;
}
