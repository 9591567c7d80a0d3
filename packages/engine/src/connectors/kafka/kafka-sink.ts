import { brokerLabel, parseBrokerUrl, type BrokerAddress, type SinkSpecOf } from "@millrace/shared";
import kafkajs, { type Message, type Producer } from "kafkajs";
import { messageOf } from "../../errors.ts";
import { keyAt, keyColumnOf } from "../brokers/message-keys.ts";
import { PublishedRows } from "../brokers/published-rows.ts";
import { SetupError } from "../brokers/reconnecting-source.ts";
import type { Bookmark, Delivery, Sink, SinkPosition, SinkTarget } from "../connector.ts";
import { SinkError } from "../sinks/sink-error.ts";
import { errorTypeOf, kafkaConfig, kafkaFailure, KafkaTopic } from "./kafka-client.ts";

const ID_HEADER = "millrace-id";
/** Half of what a broker takes in one batch by default. */
const SEND_BYTES = 512 * 1024;
/** How many of each partition's last messages are searched for the sink's own. */
const LOOK_BACK = 20_000;
const ALL_REPLICAS = -1;
const REFUSALS = ["MESSAGE_TOO_LARGE", "RECORD_LIST_TOO_LARGE", "INVALID_RECORD"];

/** Stored. For each partition, an offset before which none of the sink's later rows lies. */
type SinkBookmark = Record<string, number>;

/** Reads back what it published past its position, so a row repeats only if that search misses it. */
export class KafkaSink implements Sink {
  readonly label: string;
  readonly maxRows = 4096;
  knowsPosition = true;
  private readonly address: BrokerAddress;
  private keyColumn = -1;
  private topic: KafkaTopic | undefined;
  private producer: Producer | undefined;
  private published!: PublishedRows;
  private bookmark: SinkBookmark = {};
  private isClosed = false;

  constructor(
    private readonly spec: SinkSpecOf<"kafka">,
    private readonly target: SinkTarget,
  ) {
    this.address = parseBrokerUrl(spec.url);
    this.label = brokerLabel(this.address);
  }

  async open(stored: SinkPosition): Promise<SinkPosition> {
    if (this.spec.key !== undefined) this.keyColumn = keyColumnOf(this.target, this.spec.key);
    this.isClosed = false;
    try {
      this.topic = await KafkaTopic.open(this.address);
      this.published = new PublishedRows(this.target, stored);
      const position = this.published.position(await this.readBack(this.topic, stored.bookmark as SinkBookmark));
      this.bookmark = (position.bookmark ?? {}) as SinkBookmark;
      const settings = { createPartitioner: kafkajs.Partitioners.DefaultPartitioner, allowAutoTopicCreation: false };
      this.producer = new kafkajs.Kafka(kafkaConfig(this.address)).producer(settings);
      await this.producer.connect();
      return position;
    } catch (error) {
      throw sinkFailure(error);
    } finally {
      await (this.isClosed ? this.close() : this.topic?.close());
    }
  }

  async write(delivery: Delivery): Promise<Bookmark | undefined> {
    const batches: Message[][] = [];
    let sizeBytes = Infinity;
    for (const { row, id, body } of this.published.missing(delivery)) {
      const key = this.keyOf(delivery, row);
      const messageBytes = body.length + id.length + key.length;
      if ((sizeBytes += messageBytes) > SEND_BYTES) {
        batches.push([]);
        sizeBytes = messageBytes;
      }
      batches[batches.length - 1].push({ key, value: body, headers: { [ID_HEADER]: id } });
    }
    const reached = { ...this.bookmark };
    for (const messages of batches) {
      const sending = (this.producer as Producer).send({ topic: this.address.topic, acks: ALL_REPLICAS, messages });
      const answers = await sending.catch((error: unknown) => Promise.reject(sinkFailure(error)));
      for (const { partition, baseOffset } of answers) reached[partition] = Number(baseOffset ?? 0);
    }
    if (delivery.resent === undefined && this.published.endsWithin(delivery)) this.bookmark = reached;
    return this.bookmark;
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.topic?.close(), this.producer?.disconnect()]);
  }

  /** Without a key column all rows have one key, and so one partition and their order. */
  private keyOf(delivery: Delivery, row: number): string {
    return this.spec.key === undefined ? this.target.output : keyAt(delivery, this.keyColumn, row);
  }

  /** Gives each partition's end. */
  private async readBack(topic: KafkaTopic, bookmark: SinkBookmark = {}): Promise<SinkBookmark> {
    const partitions = await topic.partitions();
    const [oldest, ends] = [await topic.offsets("oldest", partitions), await topic.offsets("next", partitions)];
    try {
      for (const [partition, end] of ends) {
        for (let at = Math.max(oldest.get(partition) ?? 0, bookmark[partition] ?? 0, end - LOOK_BACK); at < end;) {
          const [{ messages, next }] = await topic.fetch(new Map([[partition, at]]), 0);
          for (const { headers } of messages) this.published.note(headers?.[ID_HEADER]?.toString());
          at = next > at ? next : end;
        }
      }
    } catch (error) {
      // A login that may only write still delivers at least once.
      if (errorTypeOf(error) !== "TOPIC_AUTHORIZATION_FAILED") throw error;
      this.knowsPosition = false;
    }
    return Object.fromEntries(ends);
  }
}

function sinkFailure(error: unknown): Error {
  const failure = kafkaFailure(error);
  if (REFUSALS.includes(errorTypeOf(error))) return new SinkError("refused", messageOf(failure));
  return failure instanceof SetupError ? new SinkError("setup", failure.message) : failure;
}
