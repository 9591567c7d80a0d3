import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { webhookServer } from "../../../packages/engine/test/sinks/support.ts";
import { launch, newDir } from "./harness.ts";

const ONE = `CREATE STREAM Bid (price INT, note TEXT) TIMESTAMP BY ts;
CREATE QUERY bids AS Select * From Bid;`;

function folder() {
  const dir = newDir();
  const files = {
    "one.cql": ONE,
    "two.cql": `${ONE} CREATE QUERY dear AS Select price From Bid Where price > 5;`,
    "in.csv": "ts,price,note\n1,5,=a\n2,9,\n",
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(dir, name), text);
  return {
    run: (words, env) => launch(["run", "--input", "Bid=in.csv", ...words.split(" ")], dir, env).ended,
    read: (name) => readFileSync(join(dir, name), "utf8"),
  };
}

const CSV = "ts,price,note\n1,5,=a\n2,9,\n";

test.concurrent("--output writes CSV, also when a finished job is run again", async () => {
  const { run, read } = folder();
  for (let again = 0; again < 2; again++) {
    expect(await run("one.cql --output out.csv --data-dir data")).toMatchObject({ status: 0 });
    expect(read("out.csv")).toBe(CSV);
  }
});

test.concurrent("a job with two outputs is told how to get CSV, and prints the one that has no sink", async () => {
  const { run, read } = folder();
  expect(await run("two.cql --output-format csv")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--sink bids=bids.csv --sink dear=dear.csv"),
  });
  expect(await run("two.cql --sink bids=bids.csv")).toMatchObject({
    status: 0,
    stdout: '{"stream":"dear","ts":2,"row":{"price":9}}\n',
    stderr: expect.stringContaining("bids.csv): at row 2"),
  });
  expect(read("bids.csv")).toBe(CSV);
});

test.concurrent.each([
  ["bids=in.csv", 'would overwrite the input "Bid"'],
  ["postgres://me:secret@127.0.0.1/db?a=b", "--sink takes an output's name"],
  ["bids=postgres:/me:secret@127.0.0.1/db", "a sink is a file's path, postgres://"],
  ["bids=out#when-full=dead-letter", "its dead letters need a place"],
])("--sink %s is a wrong call", async (sink, message) => {
  const { status, stderr } = await folder().run(`one.cql --sink ${sink}`);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(stderr).not.toContain("secret");
});

test("dead letters are listed, and they and a range are sent again", async () => {
  const { run, read } = folder();
  const { url, requests } = await webhookServer(
    (_, response, count) => count === 2 && response.writeHead(400).end("no"),
  );
  const call = `one.cql --data-dir data --sink bids=${url}#when-refused=dead-letter --dead-letters dead`;
  expect(await run(call)).toMatchObject({ status: 3, stderr: expect.stringContaining("at row 2, 1 dead letter") });
  expect(JSON.parse(read("dead"))).toEqual({ sink: "bids", reason: "it answered 400: no", ...requests[1].body });
  expect(await run(`${call} --resend bids=dead-letters --resend bids=0-0`)).toMatchObject({ status: 0 });
  expect(requests.slice(2).map(({ text }) => text)).toEqual([requests[1].text, requests[0].text]);
  expect(read("dead")).toBe("");
});

test("a sink's URL and secrets come from the environment, and its dead letters are discarded", async () => {
  const { run, read } = folder();
  const { url, requests } = await webhookServer((request, response) =>
    response.writeHead(400).end(`${request.url} ${request.headers["x-key"]}`),
  );
  const env = { HOOK: `${url}/secret`, KEY: "a&b#c%" };
  const call = "one.cql --data-dir data --sink bids=${HOOK}#when-refused=dead-letter&header=X-Key:${KEY}";
  expect(await run(`${call} --dead-letters dead`, env)).toMatchObject({ status: 3 });
  expect(read("dead")).toContain('"reason":"it answered 400: /…/… …"');
  expect(requests.map(({ headers }) => headers["x-key"])).toEqual([env.KEY, env.KEY]);
  expect(await run(`${call} --discard-dead-letters bids`, env)).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("2 dead letters discarded"),
  });
});
