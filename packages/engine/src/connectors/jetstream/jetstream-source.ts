import { parseBrokerUrl, type RejectedRecord, type SourceSpecOf } from "@millrace/shared";
import { RetentionPolicy, type StreamState } from "@nats-io/jetstream";
import { rowsOf } from "../../columns/rows.ts";
import { MessageDecoder } from "../../formats/messages.ts";
import { reportLoss } from "../brokers/lost-records.ts";
import { SetupError, type Session, type SessionMaker } from "../brokers/reconnecting-source.ts";
import { untilAborted } from "../brokers/waiting.ts";
import type { Bookmark, Received } from "../connector.ts";
import type { SourceRequest } from "../create-source.ts";
import { natsFailure, NatsStream } from "./nats-client.ts";
import type { Pulled, Puller } from "./pull.ts";

const GOODBYE_MS = 500;
/** A message's time comes as nanoseconds in one place and as text in another. */
const ROUNDING_MS = 2;

/** Stored. */
type JetStreamBookmark = {
  /** The stream's sequence number after which to read. */
  sequence: number;
  /** When the stream stored that message, if it was read. It tells a stream that was made anew. */
  storedAtMs: number | null;
  /** Up to here the stream has only other subjects' messages, whose removal is no loss. */
  clearTo: number;
};

export class JetStreamSource implements SessionMaker {
  private readonly decoder: MessageDecoder;
  private position: JetStreamBookmark | undefined;

  constructor(
    private readonly spec: SourceSpecOf<"jetstream">,
    private readonly request: SourceRequest,
    after: Bookmark | undefined,
  ) {
    this.decoder = new MessageDecoder(request);
    this.position = after as JetStreamBookmark | undefined;
  }

  async connect(): Promise<Session> {
    const stream = await NatsStream.open(parseBrokerUrl(this.spec.url));
    const { config, state } = await stream.info().catch(async (error: unknown) => {
      await stream.connection.close();
      throw natsFailure(error);
    });
    let puller: Puller | undefined;
    const pullAfter = async (sequence: number): Promise<Puller> => {
      if (config.retention !== RetentionPolicy.Limits)
        throw new SetupError(
          `the stream ${stream.name} has ${config.retention} retention, and only limits can be read`,
        );
      return (puller = await stream.pullAfter(sequence));
    };
    const close = async (): Promise<void> => {
      if (puller) await untilAborted(puller.consumer.delete(), AbortSignal.timeout(GOODBYE_MS)).catch(() => {});
      await stream.connection.close();
    };
    return { read: () => this.read(stream, state, pullAfter), close };
  }

  private async *read(
    stream: NatsStream,
    state: StreamState,
    pullAfter: (sequence: number) => Promise<Puller>,
  ): AsyncGenerator<Received> {
    const none = rowsOf(this.request.fields, []);
    const start = this.spec.start === "next" ? state.last_seq : Math.max(0, state.first_seq - 1);
    let at = this.position ?? { sequence: start, storedAtMs: null, clearTo: start };
    let losses: RejectedRecord[] = [];
    const lose = (cause: string, sequence: number): void => {
      losses.push(reportLoss(this.request, this.spec.whenLost, at.sequence + 1, cause));
      at = { sequence, storedAtMs: null, clearTo: sequence };
    };
    /** `next` is the first message that is known to be still to come. */
    const checkRetention = ({ first_seq }: StreamState, next = Infinity): void => {
      const [from, to] = [at.clearTo + 1, Math.min(first_seq, next) - 1];
      if (from <= to)
        lose(`the stream ${stream.name} has dropped its messages ${from} to ${to} before they were read`, to);
    };
    const give = (backlog: number): Received => {
      const { rows = none, lines, rejected = [] } = this.decoder.take() ?? {};
      const received = { rows, lines, rejected: [...losses, ...rejected], bookmark: at, backlog };
      [this.position, losses] = [at, []];
      return received;
    };

    if (await isAnotherStream(stream, state, at))
      lose(
        `the stream ${stream.name} was made anew, or has lost messages up to ${at.sequence}`,
        Math.max(0, state.first_seq - 1),
      );
    checkRetention(state);
    const puller = await pullAfter(at.sequence);
    let backlog = (await puller.consumer.info(true)).num_pending;
    yield give(backlog);
    for (;;) {
      const messages = await puller.next();
      if (messages.length > 0) {
        const gap = firstAfterGap(messages, at.clearTo);
        if (gap === 0) checkRetention((await stream.info()).state, messages[0].sequence);
        // A gap further on is looked into when it comes first.
        const taken =
          gap > 0 && (await stream.info()).state.first_seq > messages[gap - 1].sequence + 1 ? gap : messages.length;
        puller.giveBack(messages.slice(taken));
        for (let index = 0; index < taken; index++)
          this.decoder.add(messages[index].message.data, messages[index].sequence);
        const { sequence, storedAtMs, pending } = messages[taken - 1];
        at = { sequence, storedAtMs, clearTo: Math.max(at.clearTo, sequence) };
        yield give((backlog = pending));
        continue;
      }
      const { state: now } = await stream.info();
      const pending = await puller.pending();
      checkRetention(now);
      if (pending === 0 && now.last_seq > at.clearTo) at = { ...at, clearTo: now.last_seq };
      if (at !== this.position || pending !== backlog) yield give((backlog = pending));
    }
  }
}

/** The place of the first message that doesn't follow straight on what is known, or −1. */
function firstAfterGap(messages: readonly Pulled[], clearTo: number): number {
  return messages.findIndex(
    ({ sequence }, index) => sequence > Math.max(clearTo, messages[index - 1]?.sequence ?? 0) + 1,
  );
}

async function isAnotherStream(stream: NatsStream, state: StreamState, at: JetStreamBookmark): Promise<boolean> {
  if (state.last_seq < at.sequence) return true;
  if (at.storedAtMs === null) return false;
  const message = await stream.message({ seq: at.sequence });
  return message !== null && Math.abs(message.time.getTime() - at.storedAtMs) > ROUNDING_MS;
}
