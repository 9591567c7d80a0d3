import type { Disk } from "../../storage/disk.ts";
import type { Saved, Stateful } from "../../storage/saved.ts";

/**
 * The one way into a job for whatever comes from outside: arrivals, heartbeats, database replies, registrations. An
 * entry can be taken only once it is durable, so all that a job does or emits follows from what a crash can't lose.
 * After a crash the channel first gives again what had not been taken at the last snapshot. Each channel keeps its own
 * order, but nothing may depend on the order between channels.
 */
export interface Channel<Entry extends Saved> {
  /** The entry mustn't change afterwards. Once it is durable, `onDurable` is called and the scheduler is woken. */
  append(entry: Entry, onDurable?: () => void): void;
  take(): Entry | undefined;
  /** What `take` would give. */
  peek(): Entry | undefined;
  /** Entries that have been appended, before a crash too, and not yet taken. */
  readonly length: number;
  /** Those entries, durable or not. */
  pending(): readonly Entry[];
  /** Entries from before a crash are still to be taken. */
  readonly isReplaying: boolean;
}

/** Wraps the copying of a running job's files into `folder`, for a part whose files are changed in place. */
export type BackupHook = (folder: string, copyTheRest: () => Promise<void>) => Promise<void>;

/**
 * What operators know of durability. Names are stored, so they come from the user's names and not from positions:
 * `KIND:NAME`. Nothing but `isDurable`, `folder` and `disk` may be used before the run has opened its data directory.
 */
export interface Durability {
  readonly isDurable: boolean;
  /** The same for as long as the job's state lives, through restarts and redeploys. */
  readonly jobId: string;
  /** The data directory. A part with files of its own keeps them in a folder there, and only appends to or replaces them. */
  readonly folder: string | null;
  readonly disk: Disk;
  /** The run started from a snapshot. */
  readonly isResumed: boolean;
  /** The data directory was made from a backup, so the world outside may be ahead of it. */
  readonly wasRestored: boolean;
  /** Resolves once the job has done all that its log holds, before any new input is read. Never, if the run fails first. */
  readonly replayed: Promise<void>;
  /** Puts a part into every snapshot. If the run resumes from one that has it, it is restored at once: true. */
  keep<State extends Saved>(name: string, part: Stateful<State>): boolean;
  /** Leaves a part out of later snapshots. */
  forget(name: string): void;
  /** `flush` is called at each cut, just after the parts are saved. The snapshot counts only once it has resolved. */
  beforeSnapshot(flush: () => Promise<void>): void;
  /** Called when a snapshot counts. Recovery may still fall back to the one before it, but to no older one. */
  afterSnapshot(listener: () => void): void;
  aroundBackup(hook: BackupHook): void;
  /** The same name gives the same channel. */
  channel<Entry extends Saved>(name: string): Channel<Entry>;
  /** Resolves once all that has been appended so far can be taken. */
  sync(): Promise<void>;
}
