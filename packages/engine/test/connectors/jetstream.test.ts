import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { partitionOf, restoreBackup, testBroker } from "@millrace/engine";
import { jetstreamManager } from "@nats-io/jetstream";
import { connect, nkeys } from "@nats-io/transport-node";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { JetStreamSink } from "../../src/connectors/jetstream/jetstream-sink.ts";
import { Recording, scratchFolder } from "../support/crash-job.ts";
import { liveInput } from "../support/run-job.ts";
import { copyJob, deliveryOf, jsonOf, read, runThroughCrashes, SINK_TARGET, until, upTo } from "./reading.ts";
import { makeCertificate, startNats } from "./servers.ts";

const server = await startNats();
let connection, manager;
async function connectToServer() {
  connection = await connect({ servers: server.address, reconnect: false });
  manager = await jetstreamManager(connection);
}
await connectToServer();
afterAll(() => connection.close().then(server.remove));

const urlOf = (subject) => `nats://${server.address}/${subject}`;
/** The server's own removal of duplicates is all but switched off, so that it can't cover for the sink. */
const addStream = (name, config) =>
  manager.streams.add({ name, subjects: [`${name}.>`], duplicate_window: 1e8, ...config });
const publish = (subject, payloads) =>
  Promise.all(payloads.map((payload) => manager.jetstream().publish(subject, payload)));

async function messagesOf(name) {
  const { state } = await manager.streams.info(name);
  return Promise.all(upTo(state.last_seq).map((at) => manager.streams.getMessage(name, { seq: at + 1 })));
}

async function openSink(subject, stored, routing = {}) {
  const sink = new JetStreamSink({ kind: "jetstream", output: "out", url: urlOf(subject), ...routing }, SINK_TARGET);
  onTestFinished(() => sink.close());
  return { sink, position: await sink.open(stored) };
}

describe("a JetStream source", () => {
  it("reads its subject from the start, from now or from a bookmark", async () => {
    await addStream("a");
    await publish("a.x", [...jsonOf(upTo(3000)), "oops"]);
    await publish("a.other.y", jsonOf([-1]));
    const [seen, fromNow] = [read(urlOf("a.*")), read(`${urlOf("a.*")}#start=next`)];
    await Promise.all([seen.caughtUp(), fromNow.caughtUp()]);
    await seen.has(upTo(3000));
    expect(seen.backlogs).toContain(3001);
    expect(seen.rejected).toMatchObject([{ raw: "oops", line: 3001 }]);
    await seen.close();
    await publish("a.y", jsonOf([3000]));
    await Promise.all([fromNow.has([3000]), read(urlOf("a.*"), seen.bookmark).has([3000])]);
  });

  it("takes a bounded amount while the job is stalled, and notices what is dropped meanwhile", async () => {
    await addStream("big");
    const seen = read(`${urlOf("big.x")}#when-lost=skip`);
    await seen.caughtUp();
    const release = seen.hold();
    await publish(
      "big.x",
      upTo(20).map((ts) => JSON.stringify({ ts, note: "x".repeat(500_000) })),
    );
    await manager.streams.purge("big", { seq: 19 });
    release();
    await until(() => expect(seen.times.at(-1)).toBe(19));
    const count = seen.times.length - 2;
    expect(count).toBeLessThan(6);
    expect(seen.times).toEqual([...upTo(count), 18, 19]);
    expect(seen.rejected).toMatchObject([{ cause: expect.stringContaining(`messages ${count + 1} to 18`) }]);
  });

  it("goes on through a restart of the server", async () => {
    await addStream("b");
    await publish("b.x", jsonOf([0]));
    const seen = read(urlOf("b.x"));
    await seen.has([0]);
    await server.stop();
    await until(() => expect(seen.troubles).not.toEqual([]));
    await server.start();
    await connectToServer();
    await publish("b.x", jsonOf([1]));
    await seen.has([0, 1]);
  });

  it("stops if unread messages were dropped or the stream was made anew, but not for other subjects", async () => {
    await addStream("c", { max_msgs: 5 });
    await publish("c.x", jsonOf([0]));
    const seen = read(urlOf("c.x"));
    await seen.has([0]);
    await publish("c.other", jsonOf(upTo(4)));
    await until(() => expect(seen.bookmark.clearTo).toBe(5));
    await seen.close();
    await publish("c.x", jsonOf(upTo(6, 1)));
    await read(urlOf("c.x"), seen.bookmark).has(upTo(6, 1));
    await publish("c.x", jsonOf([6]));
    await expect(read(urlOf("c.x"), seen.bookmark).reading).rejects.toThrow(/dropped its messages 6 to 6/);
    await manager.streams.delete("c");
    await addStream("c");
    await publish("c.x", jsonOf(upTo(9)));
    await expect(read(urlOf("c.x"), seen.bookmark).reading).rejects.toThrow(/made anew/);
  });

  it("names what is wrong with its stream", async () => {
    await addStream("queue", { retention: "workqueue" });
    await expect(read(urlOf("nowhere")).reading).rejects.toThrow(/no stream stores the subject nowhere/);
    await expect(read(urlOf("queue.x")).reading).rejects.toThrow(/workqueue retention/);
  });

  it("logs in over TLS with a password or a key", async () => {
    const folder = scratchFolder();
    const [{ cert, key, settings }, user] = [makeCertificate(folder), nkeys.createUser()];
    writeFileSync(join(folder, "seed"), user.getSeed());
    const locked = await startNats(`tls { cert_file: "${cert}", key_file: "${key}", ca_file: "${cert}", verify: true }
      authorization { users: [{ user: ann, password: secret }, { nkey: ${user.getPublicKey()} }] }`);
    onTestFinished(locked.remove);
    expect(await testBroker(`natss://ann:secret@${locked.address}?${settings}`)).toMatch(/^NATS \d.* with JetStream$/);
    expect(await testBroker(`natss://${locked.address}?${settings}&nkey=${folder}/seed`)).toMatch(/^NATS/);
    await expect(read(`natss://ann:wrong@${locked.address}/x?${settings}`).reading).rejects.toThrow(/Authorization/);
    await expect(testBroker(`natss://ann:secret@${locked.address}`)).rejects.toThrow(/TLS failed/);
    await expect(testBroker(`natss://${server.address}`)).rejects.toThrow(/tls/i);
  });
});

describe("a JetStream sink", () => {
  it("finds what it published past its stored position, among others' messages", async () => {
    await addStream("s");
    const { sink } = await openSink("s.x", { rows: 0 });
    const bookmark = await sink.write(deliveryOf(0, 3));
    await sink.write(deliveryOf(3, 5));
    await sink.write(deliveryOf(6, 7));
    await publish("s.x", ['{"id":"other"}']);
    expect((await openSink("s.x", { rows: 0 })).position).toMatchObject({ rows: 5, holds: 7 });
    const resumed = await openSink("s.x", { rows: 3, bookmark });
    expect(resumed.position).toEqual({ rows: 5, holds: 7, bookmark });
    await resumed.sink.write(deliveryOf(5, 8));
    await resumed.sink.write({ ...deliveryOf(7, 8), resent: 0 });
    const messages = await messagesOf("s");
    expect(messages.map((message) => message.json().id.split(":").at(-1)).join(" ")).toBe("0 1 2 3 4 6 other 5 7 7");
    expect(messages[1].json()).toEqual({ id: "job1:out:1", stream: "out", ts: 1, row: { ts: 1, note: null } });
    expect(messages[1].header.get("Nats-Msg-Id")).toBe("job1:out:1");
  });

  it("routes rows by their key's partition, and finds them again on all those subjects", async () => {
    await addStream("routed");
    const open = () => openSink("routed.{partition}.x", { rows: 0 }, { key: "ts", partitions: 3 });
    await (await open()).sink.write(deliveryOf(0, 12));
    const subjects = (await messagesOf("routed")).map(({ subject }) => subject);
    expect(subjects).toEqual(upTo(12).map((ts) => `routed.${partitionOf(ts, 3)}.x`));
    expect(new Set(subjects).size).toBe(3);
    expect((await open()).position).toMatchObject({ rows: 12 });
  });

  it("refuses a delivery with an oversized row whole, and a subject without a stream", async () => {
    await addStream("small", { max_msg_size: 500 });
    const { sink } = await openSink("small.x", { rows: 0 });
    await expect(sink.write(deliveryOf(0, 2, (ts) => "x".repeat(500 * ts)))).rejects.toMatchObject({ kind: "refused" });
    expect(await messagesOf("small")).toEqual([]);
    await expect(openSink("nowhere", { rows: 0 })).rejects.toMatchObject({ kind: "setup" });
  });
});

it("a job from JetStream to JetStream delivers each event once, in order, through crashes", async () => {
  await Promise.all([addStream("in"), addStream("out")]);
  const options = {
    inputs: { in: { kind: "jetstream", url: urlOf("in.x") } },
    sinks: [{ kind: "jetstream", output: "out", url: urlOf("out.x") }],
  };
  const isDone = (times, run) => times.includes(1198) && run.sinks.status()[0].position >= 1199;
  const { times, problems } = await runThroughCrashes(options, (times) => publish("in.x", jsonOf(times)), isDone);
  expect([times.slice(0, 1199), problems]).toEqual([upTo(1199), []]);
  expect((await messagesOf("out")).map((message) => message.json().row.ts)).toEqual(times);
});

it("a job's sink goes on through a restart of the server, and stops the job's restored backup", async () => {
  await addStream("kept");
  const [folder, live, recording] = [scratchFolder(), liveInput(), new Recording()];
  const sinks = [{ kind: "jetstream", output: "out", url: urlOf("kept.x") }];
  const start = (name, input) =>
    recording.start(copyJob, { inputs: { in: input }, sinks, dataDir: join(folder, name) });
  const run = start("data", live.input);
  const status = () => run.sinks.status()[0];
  live.send({ ts: 0 }, { ts: 1 });
  await until(() => expect(status().position).toBeGreaterThan(0));
  await run.backup(join(folder, "backup"));
  await server.stop();
  live.send({ ts: 2 }, { ts: 3 });
  await until(() => expect(status().lastError).toBeTruthy());
  await server.start();
  await connectToServer();
  live.end();
  await run.finished;
  expect((await messagesOf("kept")).map((message) => message.json().ts)).toEqual(upTo(4));
  await restoreBackup(join(folder, "backup"), join(folder, "restored"));
  await expect(start("restored", liveInput().input).finished).rejects.toThrow(/ahead of the job: it has had 4 rows/);
});
