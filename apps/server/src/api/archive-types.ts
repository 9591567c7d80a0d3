import type { ArchiveDescription } from "@millrace/shared";

export interface Archive {
  name: string;
  /** A run that hasn't ended writes to it. */
  isInUse: boolean;
  /** Null if it can't be read, and then `problem` says why. */
  contents: ArchiveDescription | null;
  problem: string | null;
}

export interface ArchiveService {
  list(): Promise<Archive[]>;
  delete(name: string): Promise<void>;
}
