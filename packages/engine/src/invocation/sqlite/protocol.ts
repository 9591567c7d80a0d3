import type { Reply, Request } from "../database.ts";

/*
 * SQLite runs in a process of its own. Nothing can interrupt a statement on a thread, so only a process can be held to
 * a time-out: its watchdog prints the number of the call that has overrun, and kills it. SQLite rolls that call back
 * when the next process opens the file.
 */

export interface ProcessSetup {
  readonly path: string;
  /** The file is the run's, and not one that the user named. */
  readonly isOwn: boolean;
  /** The folder of a database that lasts only for the run. */
  readonly temporaryFolder: string | undefined;
  /** After a crash, each outcome is sent by itself, so that another crash can be traced to its call. */
  readonly answersSingly: boolean;
}

export type SqliteValue = null | number | bigint | string;

export interface SqliteCall extends Pick<Request, "receipt" | "timeoutMs"> {
  /** From 1, modulo 2^31. */
  readonly number: number;
  /** None for a ping. */
  readonly texts: readonly string[];
  readonly values: readonly (readonly SqliteValue[])[];
  readonly writes: boolean;
  readonly wantsRows: boolean;
}

/** Outcomes come in the order of their calls. */
export type SqliteOutcome =
  | { readonly value: Reply; readonly transactionMs: number }
  | { readonly message: string; readonly isConflict: boolean };

/** The slots of the memory that the process shares with its watchdog. The call's number is 0 between calls. */
export const CALL_SLOT = 0;
export const TIMEOUT_SLOT = 1;

export interface WatchdogData {
  readonly slots: Int32Array;
  readonly parentPid: number;
  /** To be removed if the job's process dies. */
  readonly temporaryFolder: string | undefined;
}
