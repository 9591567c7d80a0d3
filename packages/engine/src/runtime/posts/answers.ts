import type { Precision } from "../../formats/influx/point-time.ts";

/** `json` is one object, an array of them, or objects that follow each other. */
export type PostFormat = "json" | "jsonl";

/** Events for a stream whose input is `http`. */
export interface Post {
  readonly body: Uint8Array;
  readonly format: PostFormat;
  /** A later post to this stream with the same key and body changes nothing, and gets this one's answer. */
  readonly idempotencyKey?: string;
}

/** What became of one posted event. Plain JSON, and a stored format. */
export type EventAnswer =
  /** It is durable, and its stream has no `reply`. */
  | { readonly outcome: "accepted" }
  /** `reply` is JSON text, in which exact numbers keep their digits: a row, or an array of rows. */
  | { readonly outcome: "replied"; readonly reply: string }
  /** It was processed, and no row of it reached the `reply`. */
  | { readonly outcome: "filtered" }
  /** The job's code threw on it, and no row of it reached the `reply`. */
  | { readonly outcome: "failed"; readonly operator: string; readonly cause: string }
  | { readonly outcome: "rejected"; readonly field: string | null; readonly cause: string }
  /** `frontier` is the oldest timestamp that was still accepted. */
  | { readonly outcome: "late"; readonly ts: number; readonly frontier: number };

export interface Answered {
  readonly kind: "answered";
  /** In the order of the body. */
  readonly events: readonly EventAnswer[];
  /** The body was one object by itself, and no list of one. */
  readonly isSingle: boolean;
  /** This is the answer that an earlier post with the same idempotency key got. */
  readonly isRepeat: boolean;
}

export interface Refused {
  readonly kind: "refused";
  /**
   * - `unknown`: the job has no such table, or no such stream that takes posts.
   * - `invalid`: the request can't be right.
   * - `conflict`: the idempotency key was used for another body.
   * - `oversized`: a write has too many points.
   * - `busy`: the job is behind its input.
   * - `unavailable`: it is paused, stopping or at its memory limit.
   * - `unsettled`: the run ended with the post under way. Only after this one may the events have been taken.
   */
  readonly reason: "unknown" | "invalid" | "conflict" | "oversized" | "busy" | "unavailable" | "unsettled";
  readonly message: string;
}

export type PostAnswer = Answered | Refused;

/** InfluxDB's line protocol, for the streams whose input is `http`. */
export interface PointWrite {
  readonly body: Uint8Array;
  readonly precision: Precision;
  readonly idempotencyKey?: string;
}

/** A point that has not entered the job. It is among the run's problems too. */
export interface DroppedPoint {
  /** In the body, from 1. */
  readonly line: number;
  readonly outcome: "malformed" | "rejected" | "late";
  readonly cause: string;
}

export type WriteAnswer =
  | {
      readonly kind: "written";
      readonly taken: number;
      readonly dropped: readonly DroppedPoint[];
      readonly isRepeat: boolean;
    }
  | Refused;

/** `row` is JSON text with the key's fields and the columns, or null if the key has no row. */
export type LookupAnswer = { readonly kind: "row"; readonly row: string | null } | Refused;

export function refused(reason: Refused["reason"], message: string): Refused {
  return { kind: "refused", reason, message };
}
