import { expect, test } from "vitest";
import { compile, jobOf } from "../support/run-job.ts";
import { events, EVENTS, lettersOf, numbers, start, webhookServer } from "./support.ts";

const keysOf = (requests) => requests.map(({ headers }) => headers["idempotency-key"]);

test("each row is posted with its id, and with the user's headers as they are", async () => {
  const job = await compile(jobOf(`${EVENTS} events.output("größe: 1");`));
  const { url, requests } = await webhookServer();
  const headers = { "X-Note": 'a "b" ${c}; %0D%0A', "content-type": "application/x-row" };
  const sink = { kind: "webhook", output: "größe: 1", url: `${url.replace("//", "//me:s%40cret@")}?to=1`, headers };
  const run = start(events(5, 8, "two\nlines"), [sink], { job });
  await run.finished;
  const [jobId] = keysOf(requests)[0].split(":");
  const id = (row) => `${jobId}:gr%C3%B6%C3%9Fe%3A%201:${row}`;
  expect(keysOf(requests)).toEqual(numbers(0, 3).map(id));
  expect(requests[2].text).toBe(`{"id":"${id(2)}","stream":"größe: 1","ts":7,"row":{"n":7,"note":"two\\nlines"}}`);
  expect(requests[0]).toMatchObject({
    url: "/hook?to=1",
    headers: {
      "x-note": headers["X-Note"],
      "content-type": "application/x-row",
      authorization: `Basic ${btoa("me:s@cret")}`,
    },
  });
  expect(run.sinks.status()[0].label).toBe(url.replace("hook", "…"));
});

test("batches are arrays of rows", async () => {
  const { url, requests } = await webhookServer();
  await start(events(0, 100), [{ kind: "webhook", url, batchRows: 40 }]).finished;
  expect(requests.flatMap(({ body }) => body.map(({ row }) => row.n))).toEqual(numbers(0, 100));
  expect(Math.max(...requests.map(({ body }) => body.length))).toBe(40);
  const full = requests.find(({ body }) => body.length === 40);
  expect(keysOf([full])).toEqual([`${full.body[0].id}-${full.body[39].row.n}`]);
});

test("after an error, a redirect and a cut connection, the same request comes again", async () => {
  const elsewhere = await webhookServer();
  const faults = [
    (response) => response.writeHead(500).end("out of\r\norder\u001b"),
    (response) => response.writeHead(307, { location: elsewhere.url }).end(),
    (response) => response.destroy(),
  ];
  const { url, requests } = await webhookServer(({ body }, response) => {
    const fault = faults[body.row.n];
    faults[body.row.n] = null;
    fault?.(response);
    return Boolean(fault);
  });
  const messages = new Set();
  const onSinkTrouble = ({ lastError }) => messages.add(lastError.message);
  await start(events(0, 5), [{ kind: "webhook", url }], { onSinkTrouble }).finished;
  for (const n of numbers(0, 3)) {
    const tries = requests.filter(({ body }) => body.row.n === n);
    expect(tries.length).toBeGreaterThan(1);
    expect(new Set([...keysOf(tries), ...tries.map(({ body }) => body.id)]).size).toBe(1);
  }
  expect(requests.at(-1).body.row.n).toBe(4);
  expect(elsewhere.requests).toEqual([]);
  expect([...messages]).toEqual(
    expect.arrayContaining(["it answered 500: out of order", "it answered 307: redirects aren't followed"]),
  );
});

test("a request that gets no answer times out", async () => {
  const { url } = await webhookServer(() => true);
  const run = start(events(0, 1), [{ kind: "webhook", url, timeoutMs: 50, giveUpMs: 0 }]);
  await expect(run.finished).rejects.toThrow("didn't get 1 row: it didn't answer in 50 ms");
});

test("Retry-After is heeded", async () => {
  const { url, requests } = await webhookServer(
    (_, response, count) => count === 1 && response.writeHead(429, { "retry-after": "1" }).end(),
  );
  await start(events(0, 1), [{ kind: "webhook", url }]).finished;
  expect(requests[1].atMs - requests[0].atMs).toBeGreaterThanOrEqual(990);
});

test("a row that the receiver finds fault with is the only dead letter of its batch", async () => {
  const taken = [];
  const { url } = await webhookServer(({ body }, response) => {
    if (body.some(({ row }) => row.n === 13)) return response.writeHead(422).end("unlucky");
    taken.push(...body.map(({ row }) => row.n));
  });
  const letters = [];
  const sink = { kind: "webhook", url, batchRows: 50, whenRefused: "dead-letter" };
  await start(events(0, 30), [sink], { onDeadLetters: (some) => letters.push(some) }).finished;
  expect(taken).toEqual(numbers(0, 30).filter((n) => n !== 13));
  expect(await lettersOf(letters)).toMatchObject([{ n: 13, reason: "it answered 422: unlucky" }]);
});

test.each([{ "X-A": "1\r\nX-B: 2" }, { "X A": "1" }, { "Content-Length": "0" }])(
  "the headers %j are refused",
  async (headers) => {
    const { url } = await webhookServer();
    expect(() => start([], [{ kind: "webhook", url, headers }])).toThrow(/header/);
  },
);
