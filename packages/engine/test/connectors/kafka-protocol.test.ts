import { createRequire } from "node:module";
import fc from "fast-check";
import snappy from "snappyjs";
import { describe, expect, it } from "vitest";
import { committedFrom } from "../../src/connectors/kafka/committed.ts";
import { unsnappy } from "../../src/connectors/kafka/kafkajs.ts";
import { mergePartitions } from "../../src/connectors/kafka/merge-partitions.ts";
import { Partition } from "../../src/connectors/kafka/partition.ts";

function append(partition, times) {
  const lines = times.map(() => partition.next++);
  partition.append({ rows: { length: times.length, columns: [times] }, lines, rejected: [] }, (_, row) => times[row]);
}
const timesOf = (records) => records.map(({ timeMs }) => timeMs);

describe("merging partitions", () => {
  it("adds no disorder to that of each partition, however they are fetched", () => {
    const SLACK = 5;
    const fetch = fc.tuple(fc.nat(2), fc.array(fc.tuple(fc.nat(20), fc.nat(SLACK))));
    fc.assert(
      fc.property(fc.array(fetch), fc.integer({ min: 1, max: 30 }), (fetches, limit) => {
        const [partitions, clocks, sent, merged] = [
          [0, 1, 2].map((id) => new Partition(id, [0, 0])),
          [0, 30, 60],
          [],
          [],
        ];
        for (const [id, steps] of fetches) {
          const times = steps.map(([step, delay]) => (clocks[id] += step) - delay);
          sent.push(...times);
          append(partitions[id], times);
          merged.push(...timesOf(mergePartitions(partitions, limit)));
        }
        for (const partition of partitions) partition.isIdle = true;
        merged.push(...timesOf(mergePartitions(partitions, Infinity)));
        expect(merged.toSorted()).toEqual(sent.toSorted());
        merged.reduce(
          (latest, time) => (expect(time).toBeGreaterThanOrEqual(latest - SLACK), Math.max(latest, time)),
          -Infinity,
        );
      }),
      { seed: 1 },
    );
  });

  it("doesn't let a far-future event hold up its partition", () => {
    const partitions = [0, 1].map((id) => new Partition(id, [0, 0]));
    append(partitions[0], [1, 9e12, 3]);
    append(partitions[1], [2, 4]);
    expect(timesOf(mergePartitions(partitions, 10))).toEqual([1, 9e12, 2, 3]);
  });
});

// The mock has neither aborted transactions nor compaction, and kcat doesn't frame Snappy.
describe("a fetch's answer", () => {
  const message = (offset, producerId, more) => ({
    offset: `${offset}`,
    batchContext: {
      producerId,
      inTransaction: producerId !== "plain",
      firstOffset: `${offset}`,
      lastOffsetDelta: 0,
      ...more,
    },
  });
  const marker = (offset, producerId) => ({ ...message(offset, producerId), isControlRecord: true });

  it("loses its aborted transactions, its markers and what lies before the offset", () => {
    const messages = [
      message(0, "plain"),
      message(1, "a"),
      message(2, "b"),
      message(3, "c"),
      marker(4, "a"),
      message(5, "a"),
      marker(6, "b"),
      marker(7, "c"),
      marker(8, "a"),
      message(9, "plain", { lastOffsetDelta: 3 }),
    ];
    const abortedTransactions = [
      { producerId: "c", firstOffset: "3" },
      { producerId: "a", firstOffset: "1" },
    ];
    const fetched = committedFrom(1, {
      partition: 0,
      highWatermark: "30",
      lastStableOffset: "20",
      abortedTransactions,
      messages,
    });
    expect([fetched.messages.map(({ offset }) => offset), fetched.next, fetched.end]).toEqual([
      ["2", "5", "9"],
      13,
      20,
    ]);
  });

  it("may all have been compacted out of their batch, which is then passed over", async () => {
    const require = createRequire(import.meta.url);
    const Decoder = require("kafkajs/src/protocol/decoder");
    const decodeMessages = require("kafkajs/src/protocol/requests/fetch/v4/decodeMessages");
    // The size of all batches, then the 61 bytes of one batch's header: offsets 7 to 11, and no records.
    const bytes = Buffer.alloc(65);
    bytes.writeInt32BE(61, 0);
    bytes.writeBigInt64BE(7n, 4);
    bytes.writeInt32BE(49, 12);
    bytes.writeInt8(2, 20);
    bytes.writeInt32BE(4, 27);
    const messages = await decodeMessages(new Decoder(bytes));
    expect(committedFrom(7, { partition: 0, highWatermark: "20", messages })).toMatchObject({ messages: [], next: 12 });
  });

  it("may be Snappy as Java frames it", () => {
    const blocks = ["one ", "two"].map((text) => snappy.compress(Buffer.from(text)));
    const header = Buffer.from("82534e41505059000000000100000001", "hex");
    const framed = Buffer.concat([header, ...blocks.flatMap((block) => [Buffer.of(0, 0, 0, block.length), block])]);
    expect(unsnappy(framed).toString()).toBe("one two");
  });
});
