import { testBroker } from "@millrace/engine";
import kafkajs from "kafkajs";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { KafkaSink } from "../../src/connectors/kafka/kafka-sink.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { deliveryOf, jsonOf, read, runThroughCrashes, SINK_TARGET, until, upTo } from "./reading.ts";
import { makeCertificate, startKafka, startKafkaFront } from "./servers.ts";

const [kafka, single] = await Promise.all([startKafka(3), startKafka()]);
const producer = new kafkajs.Kafka({ brokers: kafka.address.split(","), logLevel: 0 }).producer({
  createPartitioner: kafkajs.Partitioners.DefaultPartitioner,
});
await producer.connect();
afterAll(() => producer.disconnect().then(() => Promise.all([kafka.remove(), single.remove()])));

const urlOf = (topic, options = "partition-idle=0ms") => `kafka://${kafka.address}/${topic}#${options}`;
const send = (topic, partition, values) =>
  producer.send({ topic, messages: values.map((value) => ({ partition, value })) });
const sendWithKcat = (cluster, topic, times, ...args) =>
  cluster.kcat(["-P", "-t", topic, "-p", "0", ...args], jsonOf(times).join("\n"));

async function messagesOf(topic) {
  const text = await kafka.kcat(["-C", "-t", topic, "-e", "-J", "-X", "fetch.wait.max.ms=10"]);
  return text
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

async function openSink(topic, stored, key) {
  const sink = new KafkaSink(
    { kind: "kafka", output: "out", url: `kafka://${kafka.address}/${topic}`, key },
    SINK_TARGET,
  );
  onTestFinished(() => sink.close());
  return { sink, position: await sink.open(stored) };
}

describe("a Kafka source", () => {
  it("merges partitions by time, however unevenly they are filled", async () => {
    const times = upTo(6000);
    for (let from = 0; from < 6000; from += 500)
      await send("uneven", 0, jsonOf(upTo(from + 500, from).filter((ts) => ts % 10 > 1)));
    await send("uneven", 1, jsonOf(times.filter((ts) => ts % 10 === 0)));
    await send("uneven", 2, [JSON.stringify(times.filter((ts) => ts % 10 === 1).map((ts) => ({ ts })))]);
    const seen = read(urlOf("uneven"));
    await seen.has(times);
    await seen.caughtUp();
    expect(Math.max(...seen.backlogs)).toBeGreaterThan(1000);
  });

  it("holds back partitions that are ahead of a lagging producer, and resumes within a message", async () => {
    await send("skewed", 0, ['[{"ts":1},{"ts":100},{"ts":101}]']);
    await send("skewed", 1, jsonOf([2]));
    await Promise.all([2, 3].map((partition) => send("skewed", partition, jsonOf([200]))));
    const seen = read(urlOf("skewed", "partition-idle=1h"));
    await seen.has([1, 2]);
    await send("skewed", 1, [...jsonOf([3]), "oops", null, ...jsonOf([100])]);
    await seen.has([1, 2, 3, 100, 100]);
    expect(seen.backlogs.at(-1)).toBe(3);
    expect(seen.rejected).toMatchObject([
      { raw: "oops", line: 2, file: expect.stringMatching(/skewed\[1\]$/) },
      { line: 3 },
    ]);
    await seen.close();
    await read(urlOf("skewed", "partition-idle=50ms"), seen.bookmark).has([101, 200, 200]);
  });

  it("can start at the next message, and reads every compression", async () => {
    await send("packed", 0, jsonOf([-1]));
    const seen = read(urlOf("packed", "start=next&partition-idle=0ms"));
    await seen.caughtUp();
    for (const [at, codec] of ["gzip", "snappy", "lz4", "zstd"].entries())
      await sendWithKcat(kafka, "packed", upTo(5000 * (at + 1), 5000 * at), "-X", `compression.codec=${codec}`);
    await seen.has(upTo(20_000));
  });

  it("stops if retention has dropped unread messages, unless it is told to skip", async () => {
    await send("dropped", 0, jsonOf([0]));
    const seen = read(urlOf("dropped"));
    await seen.has([0]);
    await seen.close();
    // The mock keeps 5 MB of a partition.
    for (const ts of upTo(9, 1)) await send("dropped", 0, [JSON.stringify({ ts, note: "x".repeat(900_000) })]);
    await expect(read(urlOf("dropped"), seen.bookmark).reading).rejects.toThrow(
      /dropped offsets 1 to \d of partition 0/,
    );
    const skipping = read(urlOf("dropped", "when-lost=skip&partition-idle=0ms"), seen.bookmark);
    await skipping.caughtUp();
    expect(skipping.times).toEqual(upTo(9, skipping.times[0]));
    expect(skipping.rejected).toMatchObject([{ cause: expect.stringContaining(`1 to ${skipping.times[0] - 1}`) }]);
  });

  it("goes on through an outage over TLS, and stops at another cluster", async () => {
    const { pem, settings } = makeCertificate(scratchFolder());
    const front = await startKafkaFront(single, { ...pem, requestCert: true });
    onTestFinished(front.stop);
    expect(await testBroker(`kafkas://${front.address}?${settings}`)).toBe("Kafka with 1 broker");
    await expect(read(`kafkas://${front.address}/outage`).reading).rejects.toThrow(/TLS failed/);
    await sendWithKcat(single, "outage", [0]);
    const seen = read(`kafkas://${front.address}/outage?${settings}#partition-idle=0ms`);
    await seen.has([0]);
    await front.stop();
    await sendWithKcat(single, "outage", [1]);
    await until(() => expect(seen.troubles).not.toEqual([]));
    await front.start();
    await seen.has([0, 1]);
    await expect(read(urlOf("outage"), seen.bookmark).reading).rejects.toThrow(/another cluster/);
  });
});

describe("a Kafka sink", () => {
  it("keys its messages, and finds what it published past its stored position", async () => {
    const noteOf = (ts) => `key ${ts % 5}`;
    const { sink } = await openSink("keyed", { rows: 0 }, "NOTE");
    const bookmark = await sink.write(deliveryOf(0, 10, noteOf));
    await sink.write(deliveryOf(10, 20, noteOf));
    await sink.write(deliveryOf(25, 30, noteOf));
    expect((await openSink("keyed", { rows: 0 })).position).toMatchObject({ rows: 20, holds: 30 });
    const resumed = await openSink("keyed", { rows: 10, bookmark }, "note");
    expect(resumed.position).toEqual({ rows: 20, holds: 30, bookmark });
    await resumed.sink.write(deliveryOf(20, 40, noteOf));
    const messages = (await messagesOf("keyed")).map((message) => ({ ...message, ...JSON.parse(message.payload) }));
    expect(messages.sort((a, b) => a.ts - b.ts).map(({ key, headers, id }) => [key, headers, id])).toEqual(
      upTo(40).map((ts) => [noteOf(ts), ["millrace-id", `job1:out:${ts}`], `job1:out:${ts}`]),
    );
    expect(new Set(messages.map(({ partition }) => partition)).size).toBeGreaterThan(1);
    await expect(openSink("keyed", { rows: 0 }, "nothing")).rejects.toMatchObject({ kind: "setup" });
  });
});

it("a job from Kafka to Kafka takes each event once and loses none, through crashes", async () => {
  await send("in", 0, jsonOf([-1]));
  const options = {
    inputs: { in: { kind: "kafka", url: `kafka://${kafka.address}/in`, start: "next", partitionIdleMs: 0 } },
    sinks: [{ kind: "kafka", output: "out", url: `kafka://${kafka.address}/out` }],
    slackMs: 100,
  };
  const feed = (times) =>
    producer.send({ topic: "in", messages: times.map((ts) => ({ partition: ts % 4, value: `{"ts":${ts}}` })) });
  const isDone = (times, run) => times.includes(1098) && run.sinks.status()[0].position >= 1099;
  const { times, problems } = await runThroughCrashes(options, feed, isDone);
  expect([times.slice(0, 1099), problems]).toEqual([upTo(1099), []]);
  const delivered = (await messagesOf("out")).map(({ payload }) => JSON.parse(payload).row.ts);
  expect([...new Set(delivered)]).toEqual(times);
});
