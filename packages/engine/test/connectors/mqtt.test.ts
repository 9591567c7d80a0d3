import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { testBroker } from "@millrace/engine";
import { connectAsync } from "mqtt";
import { afterAll, describe, expect, it, onTestFinished } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { jsonOf, read, runThroughCrashes, until, upTo } from "./reading.ts";
import { freePort, hashPasswords, HOST, makeCertificate, startMosquitto, startNats } from "./servers.ts";

const broker = await startMosquitto();
afterAll(broker.remove);
const urlOf = (filter) => `mqtt://${broker.address}/${filter}`;

async function publish(topic, payloads, options = {}, url = `mqtt://${broker.address}`) {
  const client = await connectAsync(url, { reconnectPeriod: 0 });
  client.stream.setNoDelay();
  await Promise.all(payloads.map((payload) => client.publishAsync(topic, payload, { qos: 1, ...options })));
  await client.endAsync();
}

describe("an MQTT source", () => {
  it("reads a filter's topics, rejects bad messages and leaves out retained ones", async () => {
    await publish("a/old", jsonOf([99]), { retain: true });
    const seen = read(urlOf("a/#"));
    await seen.caughtUp();
    await publish("a/x/y", ['{"ts":1}', "oops"]);
    await publish("a/z", jsonOf([2]), { qos: 0 });
    await seen.has([1, 2]);
    expect(seen.rejected).toMatchObject([{ raw: "oops", line: 2, file: urlOf("a/#") }]);
  });

  it("gets again what wasn't durable, and what came while it was away, but nothing acknowledged", async () => {
    const seen = read(urlOf("b"));
    await seen.caughtUp();
    await publish("b", jsonOf([0, 1]));
    await seen.has([0, 1]);
    seen.acknowledges = false;
    await publish("b", jsonOf(upTo(50, 2)));
    await seen.has(upTo(50));
    await seen.close();
    await publish("b", jsonOf(upTo(2500, 50)));
    await read(urlOf("b"), seen.bookmark).has(upTo(2500, 2));
  });

  it("goes on through a restart of the broker, and says so if its session is lost", async () => {
    const seen = read(urlOf("c"));
    await seen.caughtUp();
    await broker.stop();
    await until(() => expect(seen.troubles).not.toEqual([]));
    expect(seen.backlogs.at(-1)).toBe(1);
    await broker.start();
    await publish("c", jsonOf([1]));
    await seen.has([1]);
    expect(seen.rejected).toEqual([]);
    await broker.stop();
    rmSync(join(broker.folder, "mosquitto.db"));
    await broker.start();
    await until(() => expect(seen.rejected).toMatchObject([{ cause: expect.stringMatching(/lost the session/) }]));
    await publish("c", jsonOf([2]));
    await seen.has([1, 2]);
  });

  it("stops reading its socket while the job is stalled, and goes on afterwards", async () => {
    const seen = read(urlOf("stalled"));
    await seen.caughtUp();
    const release = seen.hold();
    const note = "x".repeat(2 ** 20);
    await publish(
      "stalled",
      upTo(12).map((ts) => JSON.stringify({ ts, note })),
      { qos: 0 },
    );
    release();
    await seen.has(upTo(12));
    expect(seen.largestPiece).toBeLessThanOrEqual(8);
  });

  it("falls back to MQTT 3.1.1", async () => {
    const port = await freePort();
    const old = await startNats(`server_name: old\nmqtt { listen: "${HOST}:${port}" }`);
    onTestFinished(old.remove);
    const url = `mqtt://${HOST}:${port}`;
    expect(await testBroker(url)).toBe("MQTT 3.1.1");
    const seen = read(`${url}/t`);
    await seen.caughtUp();
    await publish("t", jsonOf(upTo(3)), {}, url);
    await seen.has(upTo(3));
  });

  it("loses nothing when its job crashes", async () => {
    const inputs = { in: { kind: "mqtt", url: urlOf("d") } };
    const feed = (times) => publish("d", jsonOf(times));
    const { times } = await runThroughCrashes({ inputs }, feed, (times) => times.includes(798), { rounds: 3 });
    expect([...new Set(times)].slice(0, 799)).toEqual(upTo(799));
  });

  it("logs in over TLS, and stops at once if it is refused", async () => {
    const folder = scratchFolder();
    const { cert, key, settings } = makeCertificate(folder);
    writeFileSync(join(folder, "users"), "ann:s3/cret\n");
    writeFileSync(join(folder, "password"), "s3/cret\n");
    hashPasswords(join(folder, "users"));
    const locked = await startMosquitto(
      `password_file ${folder}/users\ncafile ${cert}\ncertfile ${cert}\nkeyfile ${key}\nrequire_certificate true`,
    );
    onTestFinished(locked.remove);
    expect(await testBroker(`mqtts://ann:s3%2Fcret@${locked.address}?${settings}`)).toBe("MQTT 5");
    await read(`mqtts://ann@${locked.address}/t?${settings}&password-file=${folder}/password`).caughtUp();
    await expect(read(`mqtts://ann:wrong@${locked.address}/t?${settings}`).reading).rejects.toThrow(
      `mqtts://${locked.address}/t: the login failed`,
    );
    await expect(testBroker(`mqtts://${locked.address}`)).rejects.toThrow(/TLS failed: self.signed/);
    await expect(testBroker(`mqtt://${HOST}:${await freePort()}`)).rejects.toThrow(/ECONNREFUSED/);
  });
});
