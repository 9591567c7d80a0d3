/** How a durable run stands. */
export interface DurabilityStatus {
  /**
   * - `replaying`: it is working through its log, and reads no new input yet.
   * - `suspended`: it was stopped, and the same command resumes it.
   * - `finished`: its input has ended, and the same command changes nothing.
   */
  state: "opening" | "replaying" | "running" | "suspended" | "finished" | "failed";
  /** It started from an earlier run's state. */
  isResumed: boolean;
  /** Since the last snapshot was cut; null before the first. */
  snapshotAgeMs: number | null;
  isSnapshotting: boolean;
  snapshotBytes: number;
  logBytes: number;
  /** Entries of the log from before a crash that are yet to be replayed. */
  entriesToReplay: number;
  /** What recovery had to work around, such as a damaged snapshot. */
  warnings: string[];
}

/** How far one stream's input has got. */
export interface SourceStatus {
  stream: string;
  label: string;
  /** Records that wait at the source, if it tells. */
  backlog: number | null;
  /** Why the source is disconnected. It tries again by itself. */
  trouble: string | null;
  /** Records that have been read, and wait for the log or for room in the job. */
  waiting: number;
  /** Records that have been read from this input, by earlier runs too. */
  records: number;
  /** Earlier events are late. */
  time: number | null;
  hasEnded: boolean;
  /** The share of a file, archive or generator that has been read. Null for live input. */
  progress?: number | null;
  /** Only if a generator feeds the stream. */
  generator?: GeneratorStatus;
}

/** A generator as it runs now, after any changes. */
export interface GeneratorStatus {
  name: string;
  /** Events a second, or null for as fast as the job takes them. */
  rate: number | null;
  /** As a user types them. One that isn't here has its default. */
  settings: Record<string, string>;
  /** So many events were made before its settings first changed, if they have. */
  changedAfter?: number;
}

/** A job's state against its limit on memory. */
export interface MemoryStatus {
  sizeBytes: number;
  limitBytes: number;
  /** Why the job takes no input, while it is held at the limit. */
  refusal: string | null;
}
