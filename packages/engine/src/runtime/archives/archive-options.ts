import type { ArchiveSpec } from "@millrace/shared";

export interface ArchiveOptions {
  /** Streams to keep as time series, each in a folder of its own. */
  archives?: readonly ArchiveSpec[];
}

/** An archive at one moment of its job. Once `written` resolves, `openArchiveView(folder, { upToRow })` shows it. */
export interface ArchiveCut {
  readonly name: string;
  readonly folder: string;
  readonly upToRow: number;
  /** It has rows that the job, after a crash or a restore, has yet to emit again. */
  readonly isAhead: boolean;
  readonly written: Promise<void>;
}

/** A run has its archives once it has started. */
export interface RunArchives {
  cut(): ArchiveCut[];
  /** Resolves once all rows so far are in Parquet files. */
  flush(): Promise<void>;
}
