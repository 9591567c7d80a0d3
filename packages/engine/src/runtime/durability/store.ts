import type { DurabilityStatus } from "@millrace/shared";
import type { Durability } from "./durability.ts";

/** Durability as the run itself drives it. The calls come in this order. */
export interface Store extends Durability {
  /** Locks the data directory, and reads the last snapshot and the log after it. */
  open(): Promise<void>;
  /** Every part is in place, and none has taken a step. */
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
  backup(folder: string): Promise<void>;
  status(): DurabilityStatus | null;
}
