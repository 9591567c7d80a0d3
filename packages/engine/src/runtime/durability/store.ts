import type { DurabilityStatus } from "@millrace/shared";
import type { Saved } from "../../storage/saved.ts";
import type { Durability } from "./durability.ts";

/** What a run resumes from. Each part and channel leaves its map when it is asked for. */
export interface Recovered {
  readonly parts: Map<string, Saved>;
  /** By channel, the entries to replay. */
  readonly pending: Map<string, Saved[]>;
  /** The last run was suspended or has finished, so a replay would do nothing. */
  readonly isSettled: boolean;
  readonly isFinished: boolean;
}

/** Durability as the run itself drives it. The calls come in this order. */
export interface Store extends Durability {
  /** Locks the data directory, and reads the last snapshot and the log after it. */
  open(): Promise<void>;
  readonly recovered: Recovered | null;
  /** Lets another run have the data directory, and then opens it again. No part may have been kept yet. */
  lend(use: () => Promise<void>): Promise<void>;
  /** `recovered` has been rewritten for other code. Nothing changes on disk until `begin`. */
  markMigrated(): void;
  /** Every part is in place, and none has taken a step. A new or migrated job takes its first snapshot. */
  begin(): Promise<void>;
  /** No operator is in a step, so a snapshot can be cut. */
  betweenRounds(): void;
  /** Entries are on their way to the disk. */
  readonly isSyncing: boolean;
  endReplay(): void;
  /** Takes the last snapshot of a run that has finished or is suspended. */
  end(hasFinished: boolean): Promise<void>;
  /** Called after a failure too. */
  close(): Promise<void>;

  snapshot(): Promise<void>;
  /** The parts as a snapshot would hold them now. */
  saveParts(): Promise<Map<string, Saved>>;
  backup(folder: string): Promise<void>;
  status(): DurabilityStatus | null;
}
