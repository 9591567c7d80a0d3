import { messageOf, type Run } from "@millrace/engine";
import type { ProcessLink } from "../runs/process-link.ts";
import { replyToWrite } from "./influx/replies.ts";
import { errorReply, type Replies, type Reply, type Requests } from "./messages.ts";
import { replyToLookup, replyToPost } from "./replies.ts";

/** The job's end of the producers' traffic. */
export function serveProducers(run: Pick<Run, "post" | "writePoints" | "lookup">, link: ProcessLink): void {
  let replies: Replies = [];
  const flush = (): void => {
    link.send(replies);
    replies = [];
  };
  const send = (id: number, { status, body, outcome, isRepeat }: Reply): void => {
    // The answers of a batch are all settled before this runs, and the job may be busy for long after.
    if (replies.push([id, status, body, outcome, isRepeat]) === 1) queueMicrotask(flush);
  };
  const answer = <Answer>(id: number, pending: Promise<Answer>, word: (answer: Answer) => Reply): void =>
    void pending.then(
      (given) => send(id, word(given)),
      (error: unknown) => send(id, errorReply(500, messageOf(error))),
    );

  link.onMessage = (message) => {
    const { firstId, streams, formats, idempotencyKeys, bodies, ends, lookups, writes } = message as Requests;
    streams.forEach((stream, at) => {
      const body = bodies.subarray(at === 0 ? 0 : ends[at - 1], ends[at]);
      const post = { body, format: formats[at], idempotencyKey: idempotencyKeys[at] };
      answer(firstId + at, run.post(stream, post), replyToPost);
    });
    lookups.forEach(({ table, key }, at) =>
      answer(firstId + streams.length + at, run.lookup(table, key), replyToLookup),
    );
    const firstWriteId = firstId + streams.length + lookups.length;
    writes.forEach((write, at) =>
      answer(firstWriteId + at, run.writePoints(write), (given) => replyToWrite(given, write.body)),
    );
  };
}
