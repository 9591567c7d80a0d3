import { parseBrokerUrl, type RejectedRecord, type SourceSpecOf } from "@millrace/shared";
import { rowsOf, type Column, type Rows } from "../../columns/rows.ts";
import { MessageDecoder } from "../../formats/messages.ts";
import { reportLoss } from "../brokers/lost-records.ts";
import { SetupError, type Session, type SessionMaker } from "../brokers/reconnecting-source.ts";
import type { Bookmark, Received } from "../connector.ts";
import type { SourceRequest } from "../create-source.ts";
import { InputError } from "../../errors.ts";
import { errorTypeOf, kafkaFailure, KafkaTopic } from "./kafka-client.ts";
import { mergePartitions } from "./merge-partitions.ts";
import { Partition, type PartitionPosition, type PartitionRecord } from "./partition.ts";

const DEFAULT_PARTITION_IDLE_MS = 1000;
const FETCH_WAIT_MS = 50;
const MAX_RECORDS = 16_384;
/** A partition with this many records at hand isn't fetched from. */
const ENOUGH_RECORDS = 1024;
const NO_PAYLOAD = Buffer.alloc(0);

/** Stored. `partitions` are by number. */
type KafkaBookmark = { cluster: string; partitions: Record<string, PartitionPosition> };

export class KafkaSource implements SessionMaker {
  private readonly decoder: MessageDecoder;
  private readonly partitions: Partition[];
  private readonly timeOf: (rows: Rows, row: number) => number;
  private cluster: string;
  private losses: RejectedRecord[] = [];

  constructor(
    private readonly spec: SourceSpecOf<"kafka">,
    private readonly request: SourceRequest,
    after: Bookmark | undefined,
  ) {
    this.decoder = new MessageDecoder(request);
    this.cluster = (after as KafkaBookmark | undefined)?.cluster ?? "";
    const stored = Object.entries((after as KafkaBookmark | undefined)?.partitions ?? {});
    this.partitions = stored.map(([id, position]) => new Partition(Number(id), position));
    const { fields, timeField, timeUnitMs = 1 } = request;
    const column = fields.findIndex(({ name }) => name === timeField);
    this.timeOf = (rows, row) => (column < 0 ? -Infinity : Number(rows.columns[column][row]) * timeUnitMs);
  }

  async connect(): Promise<Session> {
    const topic = await KafkaTopic.open(parseBrokerUrl(this.spec.url));
    return { read: () => this.read(topic), close: () => topic.close() };
  }

  private async *read(topic: KafkaTopic): AsyncGenerator<Received> {
    // An outage says nothing about the producers.
    for (const partition of this.partitions) Object.assign(partition, { isIdle: false, heardAtMs: performance.now() });
    try {
      for (let waitMs = 0, told = ""; ;) {
        await this.findPartitions(topic);
        const hasMoved = await this.fetch(topic, waitMs);
        const records = mergePartitions(this.partitions, MAX_RECORDS);
        waitMs = records.length > 0 || hasMoved ? 0 : FETCH_WAIT_MS;
        const received = this.receive(records);
        const news = JSON.stringify([received.bookmark, received.backlog]);
        if (news !== told || received.rejected?.length) yield received;
        told = news;
      }
    } catch (error) {
      throw error instanceof InputError ? error : kafkaFailure(error);
    }
  }

  /** One that is added later is read from its start. */
  private async findPartitions(topic: KafkaTopic): Promise<void> {
    const { partitions } = this;
    const only = this.spec.partition;
    const ids = (await topic.partitions()).filter((id) => id === (only ?? id));
    if (only !== undefined && ids.length === 0) throw new SetupError(`the topic has no partition ${only}`);
    const isElsewhere = this.cluster !== "" && this.cluster !== topic.clusterId;
    if (isElsewhere || ids.length < partitions.length) {
      this.lose(
        0,
        `the topic ${isElsewhere ? "is in another cluster" : "was made anew"}, and its earlier messages are gone`,
      );
      partitions.length = 0;
    }
    this.cluster = topic.clusterId;
    if (ids.length === partitions.length) return;
    const added = ids.filter((id) => !partitions.some((known) => known.id === id));
    const start = partitions.length === 0 && this.losses.length === 0 ? this.spec.start : undefined;
    for (const [id, offset] of await topic.offsets(start ?? "oldest", added))
      partitions.push(new Partition(id, [offset, 0]));
  }

  /** Says whether anything came. */
  private async fetch(topic: KafkaTopic, waitMs: number): Promise<boolean> {
    const { partitionIdleMs = DEFAULT_PARTITION_IDLE_MS } = this.spec;
    const wanting = this.partitions
      .filter(({ length }) => length < ENOUGH_RECORDS)
      .sort((a, b) => a.heardAtMs - b.heardAtMs);
    const askedAtMs = performance.now();
    const answers = await topic
      .fetch(new Map(wanting.map(({ id, next }) => [id, next])), waitMs)
      .catch(async (error: unknown) => {
        if (errorTypeOf(error) !== "OFFSET_OUT_OF_RANGE" || !(await this.findLosses(topic, wanting))) throw error;
        return [];
      });
    let hasMoved = false;
    for (const { partition: id, messages, next, end } of answers) {
      const partition = wanting.find((each) => each.id === id) as Partition;
      for (const { value, offset } of messages) this.decoder.add(value ?? NO_PAYLOAD, Number(offset));
      const chunk = this.decoder.take();
      if (chunk) partition.append(chunk, this.timeOf);
      if (next > partition.next) [hasMoved, partition.heardAtMs] = [true, performance.now()];
      Object.assign(partition, {
        next,
        end,
        isIdle: next === end && askedAtMs - partition.heardAtMs >= partitionIdleMs,
      });
    }
    return hasMoved;
  }

  private async findLosses(topic: KafkaTopic, partitions: readonly Partition[]): Promise<boolean> {
    const ids = partitions.map(({ id }) => id);
    const [oldest, ends] = [await topic.offsets("oldest", ids), await topic.offsets("next", ids)];
    for (const partition of partitions) {
      const { id, next } = partition;
      const [first, end] = [oldest.get(id) as number, ends.get(id) as number];
      if (next >= first && next <= end) continue;
      this.lose(
        next,
        next < first
          ? `retention has dropped offsets ${next} to ${first - 1} of partition ${id} before they were read`
          : `partition ${id} ends at offset ${end}, but was read up to ${next}: it was made anew, or has lost messages`,
      );
      partition.moveTo(first);
    }
    return this.losses.length > 0;
  }

  private lose(offset: number, cause: string): void {
    this.losses.push(reportLoss(this.request, this.spec.whenLost, offset, cause));
  }

  private receive(records: readonly PartitionRecord[]): Received {
    const { partitions } = this;
    const kept = records.filter(({ rejected }) => rejected === undefined);
    const columns = rowsOf(this.request.fields, []).columns.map((empty, at): Column => {
      const values = kept.map(({ rows, row }) => rows.columns[at][row]);
      return (kept[0]?.rows.columns[at] ?? empty) instanceof Float64Array
        ? new Float64Array(values as number[])
        : values;
    });
    return {
      rows: { length: kept.length, columns },
      lines: new Float64Array(kept.map(({ offset }) => offset)),
      rejected: [...this.losses.splice(0), ...records.flatMap(({ rejected }) => rejected ?? [])],
      bookmark: {
        cluster: this.cluster,
        partitions: Object.fromEntries(partitions.map(({ id, position }) => [id, position])),
      },
      backlog: partitions.reduce(
        (sum, { length, next, end }) => sum + length + (end === Infinity ? 1 : Math.max(0, end - next)),
        0,
      ),
    };
  }
}
