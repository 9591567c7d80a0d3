import { expect, test } from "vitest";
import { parseSinkUrl } from "../src/sink-url.ts";

test.each([
  ["out #1.csv", { kind: "file", path: "out #1.csv" }],
  ["C:\\out.txt#format=csv&name=copy", { kind: "file", path: "C:\\out.txt", format: "csv", name: "copy" }],
  [
    "postgres://me:pw@db/shop?sslmode=require#table=A%26B&timeout=1.5s",
    { kind: "postgres", url: "postgres://me:pw@db/shop?sslmode=require", table: "A&B", timeoutMs: 1500 },
  ],
  [
    "https://hooks.test/a?name=b#header=Authorization: Bearer a+b=&header=X-A:1&batch=10",
    {
      kind: "webhook",
      url: "https://hooks.test/a?name=b",
      headers: { Authorization: "Bearer a+b=", "X-A": "1" },
      batchRows: 10,
    },
  ],
  [
    "kafka://a:9092/t#max-bytes=2MiB&when-full=dead-letter&keep-bytes=0&give-up=2m",
    {
      kind: "kafka",
      url: "kafka://a:9092/t",
      maxBytes: 2 ** 21,
      whenFull: "dead-letter",
      keepBytes: 0,
      giveUpMs: 120_000,
    },
  ],
])("%s", (url, spec) => {
  expect(parseSinkUrl("out", url)).toEqual({ output: "out", ...spec });
});

test.each([
  ["", "path must be given"],
  ["ftp://me:secret@host/file", "a sink is a file's path"],
  ["postgres://me:secret#x@db/shop", "Write any other # as %23"],
  ["postgres://me:secret/x@db/shop", "percent-encoded"],
  ["nats://broker.test/out.{partition}#key=id", "to route by partition, give all three"],
  ["nats://broker.test/out#key=id&partitions=4", "to route by partition, give all three"],
  ["nats://broker.test/out-{partition}#key=id&partitions=4", "to route by partition, give all three"],
  ["http://hooks.test/#secret=1", "the options of a webhook sink are header, batch"],
  ["http://hooks.test/#header=secret", "header=NAME:VALUE"],
  ["http://hooks.test/#header=A:secret%0D%0AB:2", "one line of ASCII"],
  ["http://hooks.test/#header=A:secret%", "%25"],
  ["out#when-full=drop", "when-full must be one of block, dead-letter"],
  ["out#max-bytes=lots", "500MB"],
  ["out#name=a&name=b", "name is given twice"],
])("%j is refused, without quoting a secret", (url, message) => {
  expect(() => parseSinkUrl("out", url)).toThrow(message);
  expect(() => parseSinkUrl("out", url)).not.toThrow("secret");
});
