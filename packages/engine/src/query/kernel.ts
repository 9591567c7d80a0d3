import type { Span } from "@millrace/shared/cql";
import type { Field } from "../columns/field.ts";
import type { Rows } from "../columns/rows.ts";
import type { Saved } from "../storage/saved.ts";

/** Rows in time order: a stream's elements, or a relation's changes. Columns follow `fieldsOfColumns`. */
export interface Changes extends Rows {
  readonly time: Float64Array;
  /** 1 or −1 a row. Absent if all are insertions. No row is deleted before it has been inserted. */
  readonly diff?: Float64Array;
}

export interface SynopsisSize {
  readonly rows: number;
  readonly sizeBytes: number;
}

/** An expression that failed. It costs that row alone. */
export interface RowFailure {
  readonly message: string;
  readonly at: Span;
  readonly time: number;
  readonly fields: readonly Field[];
  readonly values: readonly unknown[];
}

export interface KernelContext {
  /** The first instant. It is known before `advance` is first called. */
  startTime(): number;
  onFailure(failure: RowFailure): void;
}

export interface Advance {
  readonly output: Changes;
  /** The instants before this one are dealt with. The caller offers the later input again. */
  readonly reached: number;
}

/**
 * The logic and synopsis of one query operator, without queues. What it emits for an instant must not depend on how
 * its input was cut into calls.
 */
export interface Kernel {
  /**
   * Deals with the instants before `until`, which is finite and never falls. Each input holds all its rows of those
   * instants that earlier calls didn't reach, and none later. The kernel may stop at an earlier instant once it has
   * taken or made about `maxRows` rows, but always gets further.
   */
  advance(inputs: readonly Changes[], until: number, maxRows: number): Advance;
  /** It treats each row by itself, so its input may end in mid-instant. Then it takes all of it, whatever `until` is. */
  readonly isRowByRow: boolean;
  /** Cheap to read. */
  readonly synopsis: SynopsisSize;
  /** Tells that no row is later than this instant, before the call of `advance` that deals with it. */
  endInput?(lastInstant: number): void;
  /** A `changes` report's current rows. */
  contents?(): Rows;
  /** Its synopsis between two calls, as a `Stateful` gives it: in rows and values. Absent if it keeps nothing. */
  save?(): Saved;
  /** Called on a new kernel of an equal node, which then emits just what the saved one would have. */
  restore?(saved: Saved): void;
}
