import type { Consumer } from "@nats-io/jetstream";
import { createInbox, nanos, type Msg } from "@nats-io/transport-node";
import { Mailbox } from "../brokers/waiting.ts";
import type { NatsStream } from "./nats-client.ts";

const PULL_MESSAGES = 8192;
const PULL_BYTES = 2 ** 20;
const PULL_MS = 500;
/** A server doesn't always say that a pull is over. */
const SILENCE_MS = 4 * PULL_MS;
/** The statuses that end a pull in good order: its time or its bytes have run out. */
const RUN_OUT = /timeout|maxbytes|batch completed/i;

export interface Pulled {
  readonly message: Msg;
  /** Its number in the stream, and when it was stored there. */
  readonly sequence: number;
  readonly storedAtMs: number;
  /** How many wait behind it. */
  readonly pending: number;
}

/**
 * Pulls from a consumer, and makes sure that nothing is lost on the way. It makes its own requests, since the client's
 * can be bounded in bytes or be for more than 100 messages, but not both.
 */
export class Puller {
  private readonly mailbox = new Mailbox<Pulled | null>();
  private readonly inbox = createInbox();
  private atHand: (Pulled | null)[] = [];
  private pulls = 0;
  private received = 0;
  /** What `received` is when the open pull is complete; null between pulls. */
  private completeAt: number | null = null;

  constructor(
    private readonly stream: NatsStream,
    readonly consumer: Consumer,
    private readonly consumerName: string,
  ) {
    const { connection } = stream;
    void connection.closed().then((error) => this.mailbox.end(error ?? new Error("the connection was lost")));
    connection.subscribe(`${this.inbox}.*`, {
      callback: (error, message) => (error ? this.mailbox.end(error) : this.receive(message)),
    });
  }

  /** The next messages, as soon as there are any. Empty when a pull has run out. */
  async next(): Promise<Pulled[]> {
    if (this.atHand.length === 0) {
      if (this.completeAt === null && this.mailbox.length === 0) this.pull();
      this.atHand = await this.mailbox.take(SILENCE_MS);
      if (this.atHand.length === 0) this.completeAt = null;
    }
    const end = this.atHand.indexOf(null);
    return this.atHand.splice(0, end < 0 ? Infinity : Math.max(1, end)).filter((pulled) => pulled !== null);
  }

  /** They come next. */
  giveBack(messages: Pulled[]): void {
    this.atHand = [...messages, ...this.atHand];
  }

  /** How many messages are yet to come. Between pulls, when none can be on its way. */
  async pending(): Promise<number> {
    const { num_pending, delivered } = await this.consumer.info();
    if (delivered.consumer_seq > this.received) throw lostOnTheWay();
    return num_pending + this.mailbox.length + this.atHand.length;
  }

  private pull(): void {
    const { connection, name } = this.stream;
    // There must be room for the largest message.
    const maxBytes = PULL_BYTES + (connection.info?.max_payload ?? 0);
    const request = JSON.stringify({ batch: PULL_MESSAGES, max_bytes: maxBytes, expires: nanos(PULL_MS) });
    const reply = `${this.inbox}.${++this.pulls}`;
    connection.publish(`$JS.API.CONSUMER.MSG.NEXT.${name}.${this.consumerName}`, request, { reply });
    this.completeAt = this.received + PULL_MESSAGES;
  }

  private receive(message: Msg): void {
    const { reply, subject, headers } = message;
    if (!reply) {
      if (subject !== `${this.inbox}.${this.pulls}`) return;
      if (RUN_OUT.test(headers?.description ?? "")) return this.endPull();
      return this.mailbox.end(new Error(`the server ended the pull: ${headers?.status}`));
    }
    // $JS.ACK.[domain.account.]stream.consumer.deliveries.sequence.count.nanoseconds.pending
    const words = reply.split(".");
    const [sequence, count, storedAtNs, pending] = words.slice(words.length > 9 ? 7 : 5).map(Number);
    if (count !== this.received + 1) return this.mailbox.end(lostOnTheWay());
    this.mailbox.put({ message, sequence, storedAtMs: Math.floor(storedAtNs / 1e6), pending });
    if (++this.received === this.completeAt) this.endPull();
  }

  private endPull(): void {
    if (this.completeAt !== null) this.mailbox.put(null);
    this.completeAt = null;
  }
}

function lostOnTheWay(): Error {
  return new Error("messages were lost on their way from the server");
}
