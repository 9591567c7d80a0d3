import type { SinkSettings, SinkSpec, SinkStatus } from "@millrace/shared";
import type { Delivery, Sink, SinkTarget } from "../../connectors/connector.ts";

/** A destination of the caller's own making. */
export interface CustomSink extends SinkSettings {
  readonly kind: "sink";
  readonly create: (target: SinkTarget) => Sink;
}

/** Rows that a sink didn't get. */
export interface DeadLetters extends Delivery {
  readonly sink: string;
  /** What their ids are made of. */
  readonly jobId: string;
  readonly reason: string;
}

export interface SinkOptions {
  sinks?: readonly (SinkSpec | CustomSink)[];
  /** Forgets the data directory's sinks that `sinks` leaves out, with all that waits for them. Default: a UsageError. */
  dropSinks?: boolean;
  /** Called when a sink begins to fail or fails in a new way, and when it works again. */
  onSinkTrouble?: (status: SinkStatus) => void;
  /** Is given all dead letters at the end of the run. Without a data directory they are gone after that. */
  onDeadLetters?: (letters: DeadLetters) => void;
}

/** A run's sinks. Names ignore case. A wrong name or range is a UsageError. */
export interface RunSinks {
  status(): SinkStatus[];
  /** Delivers the rows `from` up to but not including `to` again, under the same ids. Resolves when it has. */
  resend(name: string, from: number, to: number): Promise<void>;
  /** Delivers the dead letters. Resolves with how many it has; those that are refused again stay. */
  resendDeadLetters(name: string): Promise<number>;
  /** Resolves with how many there were. */
  discardDeadLetters(name: string): Promise<number>;
  /** Oldest first. */
  deadLetters(name: string): AsyncIterable<DeadLetters>;
}
