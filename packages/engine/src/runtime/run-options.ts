import type {
  BatchRecord,
  ExecutionSettings,
  Flow,
  InvocationRecord,
  Latencies,
  LatencyHistogram,
  Problem,
  QueryRecord,
} from "@millrace/shared";
import type { OutputSlice } from "../formats/output/output-encoder.ts";
import type { CallStep } from "../invocation/invoker.ts";
import type { Disk } from "../storage/disk.ts";
import type { ArchiveOptions } from "./archives/archive-options.ts";
import type { Durability } from "./durability/durability.ts";
import type { PreviewHooks } from "./preview/hooks.ts";
import type { RedeployOptions } from "./redeploy/redeploy-error.ts";
import type { SinkOptions } from "./sinks/sink-options.ts";
import type { Input } from "./sources/feeds/input.ts";
import type { Transacted } from "./why/transacted.ts";

export type { OutputSlice };
export type * from "./run.ts";
export type * from "./sources/feeds/input.ts";

/** What a committed transaction did to one row. */
export interface Change {
  readonly ts: number;
  /** Numbers the transactions of the operators that share this table, from 0. Aborts and duplicates count too. */
  readonly transaction: number;
  readonly table: string;
  readonly key: readonly unknown[];
  readonly before: Readonly<Record<string, unknown>> | null;
  readonly after: Readonly<Record<string, unknown>> | null;
}

export interface RunOptions extends SinkOptions, ArchiveOptions {
  /** The job's parameters as a user types them. */
  params?: Readonly<Record<string, string>>;
  /**
   * By stream or table name, in any case. If no stream has an input, each stream's first generator feeds it; otherwise a stream
   * without an input is empty.
   */
  inputs?: Readonly<Record<string, Input>>;
  /** Defaults: `adaptive`, a thread for each core, batches of 10,240. */
  settings?: Partial<ExecutionSettings>;
  /**
   * Restricts a partitioned job to this partition, counted from 0. Any other's event is a rejected record, and generators
   * and the inputs of tables give only this one's rows. Default: the run has all partitions.
   */
  partition?: number;
  /** Overrides the slack of every stream. */
  slackMs?: number;
  /**
   * After this long without an event, a live stream's time moves on with the wall clock. Default: one second for a
   * stream whose timestamps follow the wall clock, and never for any other.
   */
  idleTimeoutMs?: number;
  /** No query will be registered, so a file's columns that none of the job's queries reads needn't be decoded. */
  fixedQueries?: boolean;
  /** The most operations in one transaction. Default: 100,000. */
  maxOperations?: number;
  /**
   * The most memory for tables, expiry times, dedupe keys and the synopses of queries. Past it a run fails, and a durable
   * one is suspended first, unless `onMemoryLimit` is given. Default: half the machine's.
   */
  maxMemoryBytes?: number;
  /** For a data directory whose state was written by other code, or under other parameters. */
  redeploy?: RedeployOptions;
  /** Memory for batches that `inspectBatch` can open later. Default: 0, none are kept. */
  retainBytes?: number;
  /** For invoke operators: `postgres://…` or `sqlite:FILE`. Default: an embedded SQLite database that lasts for the run. */
  databaseUrl?: string;
  /** A simulated round trip, added to each call to SQLite. Default: 0. */
  roundTripMs?: number;
  /** Each simulated round trip is longer by a random part of this, so that replies overtake each other. Default: 0. */
  roundTripJitterMs?: number;
  /** The size of the pool of connections to PostgreSQL. Default: 8. */
  connections?: number;
  /**
   * Opens the id of each call that an invoke operator makes. A run with an earlier run's id is a replay of it: writes
   * that were made then give their stored results. Default: a random one. A durable run has its own.
   */
  runId?: string;
  /** How long the database keeps a write's id and result. Default: an hour, or a week if `runId` is given. */
  keepCallIdsMs?: number;
  /** Makes the run durable. If the folder has the state of an earlier run, this one resumes it. */
  dataDir?: string;
  /** The longest time between snapshots while there is something new. Default: 30 seconds. */
  snapshotEveryMs?: number;
  /** How long to wait for another process to let go of the data directory. Default: 0. */
  lockWaitMs?: number;
  /** The id of the event that the last run stopped at with a StuckEventError. The job goes on without it. */
  setAside?: string;
  /** Set by `previewJob`. */
  preview?: PreviewHooks;
  /** What a durable run writes to: one that is fenced, or for tests one that fails. */
  disk?: Disk;
  /** For tests: seeds random delays that shake the thread schedule. */
  shakeSeed?: number;

  /**
   * Called once the data directory is locked, before any other callback. A resumed run repeats what it reported after
   * its last snapshot. To have each report once, keep your own position in the snapshots here, and go back to it.
   */
  onOpen?: (durability: Durability) => void | Promise<void>;
  /** Output in its final order. While a returned promise is pending, no more comes and the job is pushed back. */
  onOutput?: (slices: readonly OutputSlice[]) => void | Promise<void>;
  onBatch?: (record: BatchRecord, latencies: LatencyHistogram) => void;
  /**
   * A record for each invoke operator, four times a second and once more at the end. The latencies are those of the
   * results that it has passed on since, from their events' arrival.
   */
  onInvocation?: (record: InvocationRecord, latencies: Latencies | null) => void;
  /** Each call of an invoke operator as it starts, is answered and is passed on. Calls count from 0. */
  onCall?: (operator: string, step: CallStep, call: { readonly number: number; readonly arrivedMs: number }) => void;
  /** While there are queries: four times a second, and once more at the end. */
  onQueries?: (record: QueryRecord, latencies: LatencyHistogram) => void;
  /** Every operator's figures and the bottleneck: four times a second, and for the whole run at the end. */
  onFlow?: (flow: Flow) => void;
  /** With this, a durable run stays up at its memory limit, and takes no input. Null says that it takes input again. */
  onMemoryLimit?: (refusal: string | null) => void;
  /** For a host that holds batches to a deadline: the events of one that overran it are running one by one. */
  onPulse?: () => void;
  /** A live source has lost its connection and says why, or has it again: null. */
  onSourceTrouble?: (label: string, trouble: string | null) => void;
  /** Each batch of transactions itself, where `onBatch` has its figures. */
  onTransacted?: (batch: Transacted) => void;
  /** How many of the next batch's aborts to note for `onTransacted`, counted from its end. Default: none. */
  abortsWanted?: () => number;
  onProblem?: (problem: Problem) => void;
  /** The feed of committed changes, in serial order. It costs nothing unless this is given. */
  onChange?: (change: Change) => void;
}
