import { brokerLabel, parseBrokerUrl, withPartition, type BrokerAddress, type SinkSpecOf } from "@millrace/shared";
import { RetentionPolicy, type StreamInfo } from "@nats-io/jetstream";
import { partitionOf } from "../../plan/partition-of.ts";
import { keyAt, keyColumnOf } from "../brokers/message-keys.ts";
import { PublishedRows } from "../brokers/published-rows.ts";
import { SetupError } from "../brokers/reconnecting-source.ts";
import type { Bookmark, Delivery, Sink, SinkPosition, SinkTarget } from "../connector.ts";
import { SinkError } from "../sinks/sink-error.ts";
import { natsFailure, NatsStream } from "./nats-client.ts";

const ID_HEADER = "Nats-Msg-Id";
/** Room for a message's subject and headers, beside its id. */
const ENVELOPE_BYTES = 64;
/** How far back a sink without a bookmark looks, if the subject's last message is another's. */
const LOOK_BACK = 100_000;
const PUBLISH_TIMEOUT_MS = 30_000;

/** Stored. None of the sink's later rows is at or before this place in the stream. */
type SinkBookmark = { sequence: number };

/** Publishes each row once: what the stream has is read back, and the id covers what was still on its way. */
export class JetStreamSink implements Sink {
  readonly label: string;
  readonly maxRows = 1024;
  knowsPosition = true;
  private readonly address: BrokerAddress;
  private stream: NatsStream | undefined;
  private published!: PublishedRows;
  private bookmark: Bookmark | undefined;
  private maxBytes = Infinity;
  private keyColumn = -1;
  private isClosed = false;

  constructor(
    private readonly spec: SinkSpecOf<"jetstream">,
    private readonly target: SinkTarget,
  ) {
    this.address = parseBrokerUrl(spec.url);
    this.label = brokerLabel(this.address);
  }

  async open(stored: SinkPosition): Promise<SinkPosition> {
    if (this.spec.key !== undefined) this.keyColumn = keyColumnOf(this.target, this.spec.key);
    this.isClosed = false;
    try {
      const topic = withPartition(this.address.topic, "*");
      const stream = (this.stream = await NatsStream.open({ ...this.address, topic }));
      if (this.isClosed as boolean) await stream.connection.close();
      const info = await stream.info();
      const { max_msg_size, retention } = info.config;
      this.maxBytes = Math.min(
        stream.connection.info?.max_payload ?? Infinity,
        max_msg_size > 0 ? max_msg_size : Infinity,
      );
      this.published = new PublishedRows(this.target, stored);
      // Other streams forget a message once it is consumed.
      this.knowsPosition = retention === RetentionPolicy.Limits;
      if (this.knowsPosition) await this.readBack(stream, info, stored.bookmark as SinkBookmark | undefined);
      const position = this.published.position({ sequence: info.state.last_seq });
      this.bookmark = position.bookmark;
      return position;
    } catch (error) {
      const failure = natsFailure(error);
      throw failure instanceof SetupError ? new SinkError("setup", failure.message) : failure;
    }
  }

  async write(delivery: Delivery): Promise<Bookmark | undefined> {
    const { manager } = this.stream as NatsStream;
    const messages = this.published.missing(delivery);
    const oversized = messages.find(({ id, body }) => id.length + body.length + ENVELOPE_BYTES > this.maxBytes);
    if (oversized)
      throw new SinkError("refused", `a row of ${oversized.body.length} bytes is past the limit of ${this.maxBytes}`);
    const client = manager.jetstream();
    const isResent = delivery.resent !== undefined;
    // The stream would drop a row that is sent again on purpose, if it had its id in the header.
    const answers = await Promise.all(
      messages.map(({ row, id, body }) =>
        client.publish(this.subjectOf(delivery, row), body, {
          timeout: PUBLISH_TIMEOUT_MS,
          retries: 1,
          ...(!isResent && { msgID: id }),
        }),
      ),
    );
    const last = answers.at(-1);
    if (last && !isResent && this.published.endsWithin(delivery)) this.bookmark = { sequence: last.seq };
    return this.bookmark;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await this.stream?.connection.close();
  }

  private subjectOf(delivery: Delivery, row: number): string {
    const { partitions } = this.spec;
    if (partitions === undefined) return this.address.topic;
    return withPartition(this.address.topic, partitionOf(keyAt(delivery, this.keyColumn, row), partitions));
  }

  private async readBack(stream: NatsStream, { state }: StreamInfo, bookmark: SinkBookmark | undefined): Promise<void> {
    const last = await stream.message({ last_by_subj: stream.subject });
    if (last === null || last.seq === bookmark?.sequence) return;
    const isOwn = this.published.isOwn(last.header.get(ID_HEADER));
    const isValid = bookmark !== undefined && bookmark.sequence <= state.last_seq;
    const after = isValid ? bookmark.sequence : isOwn ? 0 : Math.max(0, last.seq - LOOK_BACK);
    const puller = await stream.pullAfter(after, true);
    for (let reached = after; reached < last.seq;) {
      const messages = await puller.next();
      for (const { message } of messages) this.published.note(message.headers?.get(ID_HEADER));
      if (messages.length === 0 && (await puller.pending()) === 0) break;
      reached = messages.at(-1)?.sequence ?? reached;
    }
    await puller.consumer.delete();
  }
}
