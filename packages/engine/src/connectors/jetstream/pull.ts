import type { Consumer, JsMsg } from "@nats-io/jetstream";
import { Mailbox } from "../brokers/waiting.ts";
import type { NatsStream } from "./nats-client.ts";

const PULL_BYTES = 2 ** 20;
/** The shortest that the client allows. */
const PULL_MS = 1000;

/** Pulls from a consumer, a bounded amount at a time, and makes sure that nothing is lost on the way. */
export class Puller {
  /** How many messages have come. */
  private count = 0;
  private mailbox: Mailbox<JsMsg> | null = null;
  private givenBack: JsMsg[] = [];

  constructor(
    private readonly stream: NatsStream,
    readonly consumer: Consumer,
  ) {
    void stream.connection.closed().then((error) => this.mailbox?.end(error ?? new Error("the connection was lost")));
  }

  /** The next messages, as soon as there are any. Empty when a pull has run out. */
  async next(): Promise<JsMsg[]> {
    if (this.givenBack.length > 0) return this.givenBack.splice(0);
    const messages = await (this.mailbox ??= this.pull()).take();
    if (messages.length === 0) this.mailbox = null;
    for (const { info } of messages)
      if (info.deliverySequence !== ++this.count) throw new Error("messages were lost on their way from the server");
    return messages;
  }

  /** They come next. */
  giveBack(messages: JsMsg[]): void {
    this.givenBack = messages;
  }

  /** How many messages are yet to come. Between pulls, when none can be on its way. */
  async pending(): Promise<number> {
    const { num_pending, delivered } = await this.consumer.info();
    if (delivered.consumer_seq !== this.count) throw new Error("messages were lost on their way from the server");
    return num_pending;
  }

  private pull(): Mailbox<JsMsg> {
    const mailbox = new Mailbox<JsMsg>();
    // There must be room for the largest message.
    const maxBytes = PULL_BYTES + (this.stream.connection.info?.max_payload ?? 0);
    const fill = async (): Promise<void> => {
      for await (const message of await this.consumer.fetch({ max_bytes: maxBytes, expires: PULL_MS }))
        mailbox.put(message);
    };
    fill().then(
      () => mailbox.end(),
      (error: unknown) => mailbox.end(error as Error),
    );
    return mailbox;
  }
}
