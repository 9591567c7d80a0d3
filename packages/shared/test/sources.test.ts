import { describe, expect, it } from "vitest";
import { parseBrokerUrl, withTopic } from "../src/broker-url.ts";
import { parseSourceUrl, sourceLabel } from "../src/sources.ts";

describe("a source's URL", () => {
  it.each([
    ["data/a#b.csv", null],
    ["follow:logs/a#1.log#when-lost=skip", { kind: "follow", path: "logs/a#1.log", whenLost: "skip" }],
    [
      "kafka://a,b:1/t#start=next&partition-idle=1.5s",
      { kind: "kafka", url: "kafka://a,b:1/t", start: "next", partitionIdleMs: 1500 },
    ],
    ["nats://a/orders.>", { kind: "jetstream", url: "nats://a/orders.>" }],
    ["mqtt://a/s/#?tls-ca=ca.pem", { kind: "mqtt", url: "mqtt://a/s/#?tls-ca=ca.pem" }],
    ["mqtt://a/s/#client-id=x", { kind: "mqtt", url: "mqtt://a/s/#", clientId: "x" }],
    ["mqtt://a/s/##client-id=x", { kind: "mqtt", url: "mqtt://a/s/#", clientId: "x" }],
  ])("%s is read", (url, spec) => expect(parseSourceUrl(url)).toEqual(spec));

  it("is taken apart, and shown without its secrets", () => {
    const url = "kafkas://ann:p%40ss:w@[::1],b:7/t?sasl=scram-sha-512";
    expect(parseBrokerUrl(url)).toMatchObject({ user: "ann", password: "p@ss:w", settings: { sasl: "scram-sha-512" } });
    expect(sourceLabel(parseSourceUrl(url))).toBe("kafkas://[::1]:9093,b:7/t");
    expect(sourceLabel(parseSourceUrl("nats://hunter2@a/s?token=hunter2"))).toBe("nats://a:4222/s");
    expect(parseBrokerUrl(withTopic("mqtt://u:p@a?tls-name=b", "5%/?@/#")).topic).toBe("5%/?@/#");
  });

  it.each([
    ["amqp://u:hunter2@a/q", /an input is a file's path/],
    ["kafka://u:hunter2@a", /kafka:\/\/HOST:PORT\/TOPIC/],
    ["kafka://u:1/hunter2@a/t", /percent-encoded/],
    ["kafka://u:hunter2%@a/t", /percent-encoded/],
    ["kafka://u@a/t", /a user and a password/],
    ["kafka://a:99999/t", /HOST:PORT/],
    ["kafka://a/t?start=next", /Other options follow a #/],
    ["kafka://a/t#start=soon", /oldest or next/],
    ["kafka://a/t#partition-idle=5", /a duration/],
    ["nats://a/x.>.y", /a last >/],
    ["mqtt://a/x/#/y", /a last #/],
    ["mqtt://a/x?tls-key=k", /go together/],
    ["follow:a#start=next", /options of a follow source are when-lost/],
    ["follow:", /path must be given/],
  ])("%s is refused without being quoted", (url, message) => {
    expect(() => parseSourceUrl(url)).toThrow(message);
    expect(() => parseSourceUrl(url)).not.toThrow(/hunter2/);
  });
});
