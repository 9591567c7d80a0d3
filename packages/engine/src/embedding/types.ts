import type { ExecutionSettings, Problem, RunTotals } from "@millrace/shared";

/** A `.ts` or `.cql` file: a path from the working directory, or `new URL("./job.ts", import.meta.url)`. */
export type JobFile = string | URL;

/**
 * Values by column, as a job's code has them. Going in, a timestamp may also be a `Date`, a bigint or decimal a
 * number, and any value its text.
 */
export type Values = Record<string, unknown>;

export interface OutputRow {
  /** The output's name. */
  readonly stream: string;
  readonly ts: number;
  readonly row: Values;
  /** Only for a relation: 1 if the row is inserted, -1 if it is deleted. */
  readonly diff?: number;
}

export interface StartOptions {
  /** The job's parameters. */
  readonly params?: Values;
  /** By stream or table: a file's path, or rows. A stream without one takes events through `send`. */
  readonly inputs?: Readonly<Record<string, string | Iterable<object> | AsyncIterable<object>>>;
  /** Such as `threads` and `strategy`. */
  readonly settings?: Partial<ExecutionSettings>;
  /** For invoke operators: `postgres://…` or `sqlite:FILE`. Default: a temporary SQLite database. */
  readonly database?: string;
  /** Makes the job durable. If the folder has an earlier run's state, the job goes on from there. */
  readonly dataDir?: string;
  /** Confirms that an edited job may drop data that `dataDir` has. */
  readonly dropData?: boolean;
  /** Each output row, in order. The job waits for a returned promise. */
  readonly onOutput?: (output: OutputRow) => unknown;
  /** Each rejected record, late event and throw in the job's code. */
  readonly onProblem?: (problem: Problem) => void;
}

/** What became of an event. */
export type Answer =
  /** It reached its stream's `reply`. After `flatMap` the reply is an array. */
  | { readonly outcome: "replied"; readonly reply: Values | Values[] }
  /** It has entered the job, and its stream has no `reply`. */
  | { readonly outcome: "accepted" }
  /** It was processed, and no row of it reached the `reply`. */
  | { readonly outcome: "filtered" }
  /** The job's code threw on it. */
  | { readonly outcome: "failed"; readonly operator: string; readonly cause: string }
  | { readonly outcome: "rejected"; readonly field: string | null; readonly cause: string }
  /** `frontier` is the oldest timestamp that was still accepted. */
  | { readonly outcome: "late"; readonly ts: number; readonly frontier: number };

export interface RunningJob {
  /** Resolves when the input has ended or `stop` has taken effect. Rejects if the job fails. */
  readonly finished: Promise<RunTotals>;
  /**
   * Gives a stream an event, and resolves once that is durable and, if the stream has a `reply`, processed. With an
   * earlier call's `idempotencyKey` it changes nothing, and gets that call's answer. Rejects if the job can't take it.
   */
  send(stream: string, event: object, options?: { readonly idempotencyKey?: string }): Promise<Answer>;
  /** A committed row with its key's columns, or null. It reflects every `send` that has been answered. */
  lookup(table: string, ...key: unknown[]): Promise<Values | null>;
  /** A copy of every table's rows in key order, as of the last committed batch. */
  tables(): Record<string, Values[]>;
  totals(): RunTotals;
  /** Takes no more input, and finishes what it has. A durable job is suspended instead, and can be started again. */
  stop(): Promise<RunTotals>;
}
