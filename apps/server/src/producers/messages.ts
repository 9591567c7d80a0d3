import type { PointWrite, Post } from "@millrace/engine";

/* What passes between the server and a job's process for producers. All that one turn of a loop has goes as one message. */

/** The requests are numbered on from `firstId`: the posts, the lookups, then the writes. */
export interface Requests {
  firstId: number;
  /** A column for each part of a post, since flat arrays cross the boundary fastest. */
  streams: string[];
  formats: Post["format"][];
  idempotencyKeys: (string | undefined)[];
  /** The bodies end to end, and where each ends. */
  bodies: Uint8Array;
  ends: number[];
  lookups: { table: string; key: string[] }[];
  writes: PointWrite[];
}

/** An answer as it goes to the producer. The job's process words it, which leaves the server's thread to the sockets. */
export interface Reply {
  status: number;
  /** JSON text. */
  body: string;
  /** For one event by itself, what became of it. */
  outcome?: string;
  isRepeat?: boolean;
}

export type Replies = [id: number, status: number, body: string, outcome?: string, isRepeat?: boolean][];

export function errorReply(status: number, message: string): Reply {
  return { status, body: JSON.stringify({ error: message }) };
}
