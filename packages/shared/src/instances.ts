import type { OperatorAborts } from "./flow.ts";
import type { RunTotals } from "./metrics.ts";
import type { SinkStatus } from "./sinks.ts";

export const INSTANCE_STATUS_VERSION = 1;

/** One partition, as its owner sees it. */
export interface PartitionStatus {
  partition: number;
  /** Rises with each change of owner. 0 until the owner has fenced the one before it. */
  epoch: number;
  state: "opening" | "replaying" | "running" | "stopping";
  /** Over the last few seconds. */
  rates: { eventsPerSecond: number; committedPerSecond: number; abortedPerSecond: number };
  /** Since the partition's first event, under all its owners. Zero while it is opening. */
  totals: RunTotals;
  aborts: OperatorAborts[];
  /** Messages that wait at the broker, and records that are read but not yet in the job. Null until that is known. */
  lag: number | null;
  snapshotAgeMs: number | null;
  sinks: SinkStatus[];
  /** Why a source is disconnected. It tries again by itself. */
  trouble: string | null;
}

/** What an instance publishes every second. A stored format. */
export interface InstanceStatus {
  version: number;
  /** Another for each start. */
  id: string;
  name: string;
  host: string;
  pid: number;
  /** The broker, without secrets. */
  broker: string;
  state: "running" | "stopping" | "stopped" | "failed";
  /** Why it has failed, or can't reach the broker. */
  trouble: string | null;
  /** Since the epoch, by the instance's own clock. */
  startedAtMs: number;
  atMs: number;
  /** How long it may be silent before it loses its partitions. */
  leaseMs: number;
  partitions: PartitionStatus[];
}

/** All that a partitioned job's instances have published. */
export interface PartitionedJobStatus {
  job: string;
  readAtMs: number;
  /** By name. One is silent if its status is older than its lease: it was killed, or is frozen or cut off. */
  instances: (InstanceStatus & { isSilent: boolean })[];
  /** An entry for each partition: its latest owner's report and `id`, or null if none reports it. */
  partitions: ((PartitionStatus & { owner: string }) | null)[];
}
