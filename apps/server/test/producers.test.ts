import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { beforeAll, expect, test } from "vitest";
import { eventually, serve } from "./harness.ts";

const HTTP = { kind: "http" } as const;
let server, job, run, ingest, read;

beforeAll(async () => {
  server = await serve();
  job = await server.api.jobs.create.mutate({ example: "payments" });
  [ingest, read] = [await newToken("ingest"), await newToken("read")];
  run = await server.api.runs.start.mutate({
    jobId: job.id,
    inputs: { payments: HTTP, deposits: HTTP },
    settings: { threads: 1 },
  });
  await eventually(async () => expect((await lookup("accounts/nobody")).status).toBe(404));
}, 60_000);

const newToken = (scope, jobId = job.id) => server.api.tokens.create.mutate({ jobId, label: scope, scope });
const transfer = (id, payer, amount = 20) => JSON.stringify({ id, kind: "transfer", payer, payee: "shop", amount });

async function send(path, secret, { headers = {}, ...init } = {}) {
  const response = await server.request(path, { ...init, headers: { authorization: `Bearer ${secret}`, ...headers } });
  return {
    status: response.status,
    text: (await response.text()).trim(),
    headers: Object.fromEntries(response.headers),
  };
}
const post = (body, headers = {}, stream = "payments") =>
  send(`/jobs/payments/streams/${stream}`, ingest.secret, { method: "POST", body, headers });
const lookup = (path, secret = read.secret) => send(`/jobs/payments/tables/${path}`, secret);

test("a payment is answered with its row, and its payer reads the new balance", async () => {
  const row = '{"id":"p1","committed":true,"duplicate":false,"fee":0.30,"reason":null}';
  const key = { "idempotency-key": "order-17" };
  expect(await post(transfer("p1", "a/b é"), key)).toMatchObject({
    status: 200,
    text: row,
    headers: { "millrace-outcome": "replied" },
  });
  expect(await post(transfer("p1", "a/b é"), key)).toMatchObject({
    text: row,
    headers: { "idempotent-replayed": "true" },
  });
  expect((await post(transfer("p1", "a/b é"))).text).toContain('"duplicate":true');
  expect((await post(transfer("p2", "a/b é"), key)).status).toBe(409);
  expect((await post('{"account":"a/b é","amount":"0.01"}', {}, "deposits")).text).toBe(
    '{"balance":980.01,"reason":null}',
  );
  expect((await lookup(`accounts/${encodeURIComponent("a/b é")}?x=1`)).text).toBe('{"name":"a/b é","balance":980.01}');
});

test("a zipped list gets an answer for each event", async () => {
  const lines = [
    transfer("q1", "bo", 5000),
    '{"id":"q2"}',
    transfer("q3", "bo").replace("{", '{"at":"2020-01-01T00:00:00Z",'),
  ];
  const { status, text } = await post(gzipSync(lines.join("\n")), {
    "content-encoding": "gzip",
    "content-type": "application/x-ndjson",
  });
  expect([status, JSON.parse(text)]).toMatchObject([
    200,
    [
      { outcome: "replied", reply: { reason: "insufficient funds" } },
      { outcome: "rejected", field: "kind" },
      { outcome: "late" },
    ],
  ]);
});

test("a bad request is told what is wrong", async () => {
  const large = Buffer.alloc(8 * 2 ** 20 + 1, " ");
  const chunked = { method: "POST", body: new Blob([large]).stream(), duplex: "half" };
  const cases = [
    [post("{oops"), 422, "rejected"],
    [post(""), 400, "empty"],
    [post(large), 413, "8 MiB"],
    [send("/jobs/payments/streams/payments", ingest.secret, chunked), 413, "8 MiB"],
    [post(gzipSync(large), { "content-encoding": "gzip" }), 413, "8 MiB"],
    [post("{}", { "content-encoding": "gzip" }), 400, "not valid gzip"],
    [post(gzipSync("{}")), 400, "Content-Encoding"],
    [post("{}", { "content-encoding": "br" }), 415, "gzip"],
    [post("a,b", { "content-type": "text/csv" }), 415, "application/json"],
    [post("{}", { "content-type": "application/json; charset=latin1" }), 415, "UTF-8"],
    [post("{}", {}, "refunds"), 404, "payments, deposits"],
    [send("/jobs/payments/streams/payments", ingest.secret), 405, "POST"],
    [lookup("wallets/1"), 404, "accounts, holds"],
    [lookup("accounts/a/b"), 400, "(name)"],
    [lookup("accounts/%E9"), 400, "percent-encoded"],
  ];
  for (const [answer, status, part] of cases)
    expect(await answer).toMatchObject({ status, text: expect.stringContaining(part) });
});

test("a token opens one kind of route of one job until it is revoked, and is stored only as a hash", async () => {
  const other = await server.api.jobs.create.mutate({ name: "other" });
  const [foreign, revoked] = [await newToken("read", other.id), await newToken("read")];
  expect((await lookup("accounts/shop", revoked.secret)).status).toBe(200);
  await server.api.tokens.revoke.mutate({ id: revoked.id });
  const answers = await Promise.all([
    ...[revoked.secret, server.token, "", foreign.secret, ingest.secret].map((secret) =>
      lookup("accounts/shop", secret),
    ),
    send("/jobs/payments/streams/payments", read.secret, { method: "POST", body: "{}" }),
    ...["/trpc/jobs.list", `/downloads/${run.id}/output`, `/jobs/${job.id}/edit`].map((path) =>
      send(path, read.secret),
    ),
    send("/jobs/other/tables/t/1", foreign.secret),
  ]);
  expect(answers.map(({ status }) => status)).toEqual([401, 401, 401, 403, 403, 403, 401, 401, 401, 503]);
  const mistyped = await send("/jobs/payments/payments", ingest.secret, { method: "POST", body: "{}" });
  expect(mistyped).toMatchObject({ status: 401, text: expect.stringContaining("POST /jobs/NAME/streams/STREAM") });
  expect((await server.request(`/jobs/${job.id}/http`)).headers.get("content-type")).not.toContain("json");

  const listed = await server.api.tokens.list.query({ jobId: job.id });
  expect(listed).toEqual([ingest, read].map(({ secret: _secret, ...token }) => token));
  const files = readdirSync(server.cwd, { recursive: true }).map((name) => join(server.cwd, name));
  const catalog = files.filter((path) => path.includes("catalog") && statSync(path).isFile());
  const stored = Buffer.concat(catalog.map((path) => readFileSync(path)));
  expect([stored.includes(read.hint), stored.includes(read.secret)]).toEqual([true, false]);
});

test("a paused job says when to try again", async () => {
  await server.api.runs.pause.mutate({ id: run.id });
  expect(await post(transfer("r1", "cy"))).toMatchObject({ status: 503, headers: { "retry-after": "1" } });
  await server.api.runs.resume.mutate({ id: run.id });
  expect((await post(transfer("r1", "cy"))).text).toContain('"duplicate":false');
});

test("deposits that are retried through a redeploy and a killed server count once, and keep their answers", async () => {
  const deposit = (n) => post('{"account":"di","amount":1}', { "idempotency-key": `d${n}` }, "deposits");
  const answers = [];
  let isDone = false;
  const producers = Array.from({ length: 4 }, async () => {
    while (!isDone) {
      const n = answers.push(null) - 1;
      await eventually(async () => expect((answers[n] = await deposit(n)).status).toBe(200));
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  });
  const goesOn = (from = answers.length) => eventually(() => expect(answers.length).toBeGreaterThan(from + 12));

  await goesOn();
  const source = job.source.replace(
    "{ balance: money.default(initial) }",
    "{ balance: money.default(initial), tier: t.int.default(3) }",
  );
  const { version } = await server.api.jobs.save.mutate({ id: job.id, source, version: job.version });
  await server.api.runs.redeploy.mutate({ id: run.id, version });
  await goesOn();
  server.child.kill("SIGKILL");
  await server.ended;
  server = await serve(server.cwd);
  await goesOn();
  isDone = true;
  await Promise.all(producers);

  const balances = answers.map(({ text }) => JSON.parse(text).balance).sort((a, b) => a - b);
  expect(balances).toEqual(answers.map((_, n) => 1001 + n));
  expect(JSON.parse((await lookup("accounts/di")).text)).toEqual({
    name: "di",
    balance: 1000 + answers.length,
    tier: 3,
  });
  for (const n of [0, answers.length >> 1])
    expect(await deposit(n)).toMatchObject({ text: answers[n].text, headers: { "idempotent-replayed": "true" } });
}, 120_000);
