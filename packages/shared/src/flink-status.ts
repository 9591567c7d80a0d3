/** A chain of operators that Flink runs as one task. Its counts leave out what a source reads and a sink writes. */
export interface FlinkTask {
  name: string;
  state: string;
  parallelism: number;
  recordsIn: number;
  recordsOut: number;
}

/** A job on a Flink cluster, as its REST API tells it. */
export interface FlinkStatus {
  jobId: string;
  /** Flink's own word, such as `RUNNING` or `RESTARTING`. */
  state: string;
  hasEnded: boolean;
  durationMs: number;
  restarts: number;
  checkpoints: number;
  tasks: FlinkTask[];
  /** The cause of its latest failure, which it may have recovered from. */
  lastFailure: string | null;
}
