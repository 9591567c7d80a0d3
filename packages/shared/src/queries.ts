import type { ColumnDescription } from "./description.ts";
import type { LatencyMs } from "./metrics.ts";
import type { SchedulerName } from "./schedulers.ts";

/** One operator of the queries' shared plan. Counts and times run from its start. */
export interface OperatorMetrics {
  /** Its node in the topology. */
  id: string;
  label: string;
  /** The queries that it works for. */
  queries: string[];
  rowsIn: number;
  rowsOut: number;
  /** What waits in its input queues. Sizes are estimates. */
  queuedRows: number;
  queuedBytes: number;
  peakQueuedBytes: number;
  /** From a row's arrival at the job until this operator has dealt with it. */
  meanLatencyMs: number;
  maxLatencyMs: number;
  synopsisRows: number;
  synopsisBytes: number;
  busyMs: number;
}

/** All of a run's queries over a short stretch of time. */
export interface QueryRecord {
  /** Since the run started. */
  endedAtMs: number;
  durationMs: number;
  scheduler: SchedulerName;
  /** Stream elements and table changes that entered the queries in this stretch, and rows that left them. */
  rowsIn: number;
  rowsOut: number;
  /** `rowsIn` a second. */
  throughput: number;
  /** From a row's arrival until a query is done with it; null if none was. */
  latencyMs: LatencyMs | null;
  /** In all queues together at the end of the stretch, and the most at any moment of it. */
  queuedBytes: number;
  peakQueuedBytes: number;
  synopsisBytes: number;
}

/** A query that is running, or was when the job ended. */
export interface QueryDescription {
  name: string;
  columns: ColumnDescription[];
  isRelation: boolean;
  /** The text that registered it; null if the job declares it. */
  text: string | null;
  /** Its first instant; null if that is the job's. */
  startTime: number | null;
  /** False if other operators of the job read it. */
  isRemovable: boolean;
}
