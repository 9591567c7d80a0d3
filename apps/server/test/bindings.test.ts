import { once } from "node:events";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startKafka } from "../../../packages/engine/test/connectors/servers.ts";
import { newDir, serve } from "./harness.ts";

const COPY = `import { job, t } from "millrace";
export default job("copy", (j) => {
  j.stream("in", { note: t.text, n: t.bigint, tags: t.json.nullable }).output("out");
});`;

const SECRET = "s3cret-of-the-hook";
const hook = { status: 200, received: [] };
const receiver = createServer(async (request, response) => {
  const body = (await request.toArray()).join("");
  if (hook.status === 200) hook.received.push([request.url, request.headers.authorization, JSON.parse(body).row.note]);
  response.writeHead(hook.status).end();
});

let server, api, origin;
beforeAll(async () => {
  [server] = await Promise.all([serve(), once(receiver.listen(0, "127.0.0.1"), "listening")]);
  api = server.api;
  origin = `http://127.0.0.1:${receiver.address().port}`;
});
afterAll(() => receiver.close());

test("a webhook's dead letters are downloaded and delivered, and its secrets stay in the catalog", async () => {
  const events = await server.subscribe();
  const login = { kind: "webhook", url: `${origin}/hooks/${SECRET}`, headers: { authorization: `Bearer ${SECRET}` } };
  const saved = await api.connections.create.mutate({ name: "hook", ...login });
  expect(saved).toEqual({ id: saved.id, name: "hook", kind: "webhook", label: origin, hasPassword: true });
  await api.connections.update.mutate({ ...saved, name: "renamed" });
  expect([(await api.connections.test.mutate(saved)).ok, hook.received]).toEqual([true, []]);

  hook.status = 422;
  const [input, copy] = [join(newDir(), "in.csv"), join(newDir(), "out.csv")];
  writeFileSync(input, "note,n\na,1\nb,2\n");
  const sinks = [
    { kind: "webhook", output: "out", connectionId: saved.id, whenRefused: "dead-letter" },
    { kind: "file", output: "out", name: "copy", path: copy },
  ];
  const run = await server.start(COPY, { inputs: { in: { kind: "follow", path: input } }, sinks });
  const runId = run.id;
  const health = {
    sources: [{ stream: "in" }],
    sinks: [
      { name: "out", deadLetters: 2 },
      { name: "copy", position: 2 },
    ],
  };
  const stuck = await server.runIs(run, { health });
  expect(stuck.health.durability.snapshotAgeMs).toBeGreaterThanOrEqual(0);
  expect(readFileSync(copy, "utf8")).toMatch(/^ts,note,n,tags\n\d+,a,1,\n\d+,b,2,\n$/);
  const letters = await server.download(`/downloads/${runId}/dead-letters?name=out&format=csv`);
  expect(letters).toMatch(/^id,reason,ts,note,n,tags\r\n.*:out:0,.*422.*,a,1,\r\n.*:out:1,.*,b,2,\r\n$/);
  await expect(api.connections.delete.mutate(saved)).rejects.toThrow("A run is using");
  const { setup } = stuck;
  const diff = await api.runs.diff.mutate({ id: runId, version: 1, setup: { ...setup, sinks: [sinks[1]] } });
  expect(diff).toMatchObject({ dropsData: true, changes: [{ detail: expect.stringContaining("dead letters: 2") }] });

  await api.runs.stop.mutate(run);
  await server.runEnded(run);
  expect(await server.download(`/downloads/${runId}/dead-letters?name=out&format=csv`)).toBe(letters);
  await api.runs.resume.mutate(run);
  hook.status = 200;
  expect(await api.sinks.resendDeadLetters.mutate({ runId, sink: "out" })).toBe(2);
  await api.sinks.resend.mutate({ runId, sink: "out", from: 1, to: 2 });
  expect(hook.received).toEqual(["a", "b", "b"].map((note) => [`/hooks/${SECRET}`, `Bearer ${SECRET}`, note]));
  await expect(api.sinks.resend.mutate({ runId, sink: "none", from: 0, to: 1 })).rejects.toMatchObject({
    data: { code: "BAD_REQUEST" },
  });
  await api.runs.stop.mutate(run);

  const said = [stuck, await server.runEnded(run), letters, events, await api.connections.list.query(), server.printed];
  expect(JSON.stringify(said)).not.toContain(SECRET);
  const dir = join(server.cwd, ".millrace");
  const holds = (name) => statSync(join(dir, name)).isFile() && readFileSync(join(dir, name)).includes(SECRET);
  expect(readdirSync(dir, { recursive: true }).filter((name) => holds(name) && !name.startsWith("catalog.db"))).toEqual(
    [],
  );
});

test("a saved broker is tested, read from and written to", async ({ onTestFinished }) => {
  const kafka = await startKafka();
  onTestFinished(kafka.remove);
  await kafka.kcat(["-P", "-t", "notes", "-p", "0"], '{"note":"a","n":1}\n{"note":"b","n":2}\n');
  const saved = await api.connections.create.mutate({ name: "mock", kind: "kafka", url: `kafka://${kafka.address}` });
  expect(await api.connections.test.mutate(saved)).toMatchObject({ ok: true });
  const broker = { kind: "kafka", connectionId: saved.id };
  const run = await server.start(COPY, {
    inputs: { in: { ...broker, topic: "notes" } },
    sinks: [{ ...broker, output: "out", topic: "copies" }],
  });
  await server.runIs(run, { health: { sources: [{ backlog: 0 }], sinks: [{ position: 2 }] } });
  const copies = (await kafka.kcat(["-C", "-t", "copies", "-e", "-q"])).trim().split("\n");
  expect(copies.map((line) => JSON.parse(line).row.note).sort()).toEqual(["a", "b"]);
  await api.runs.delete.mutate(run);
});

test("a binding that can't work is refused at once, with its cause", async () => {
  const { port } = receiver.address();
  const kafka = await api.connections.create.mutate({
    name: "k",
    kind: "kafka",
    url: `kafka://me:${SECRET}@127.0.0.1:${port}`,
  });
  expect(kafka).toMatchObject({ label: `kafka://127.0.0.1:${port}`, hasPassword: true });
  const start = (input) => server.start(COPY, { inputs: { in: input } });
  await expect(start({ kind: "kafka", connectionId: kafka.id, topic: "a b" })).rejects.toThrow("a topic's name is");
  await expect(start({ kind: "mqtt", connectionId: kafka.id, topic: "a" })).rejects.toThrow('"k" is for kafka');
  await expect(start({ kind: "follow", path: "in.csv" })).rejects.toThrow("full path");
  await expect(api.connections.update.mutate({ ...kafka, kind: "mqtt" })).rejects.toThrow("can't change its kind");
  await expect(api.connections.create.mutate({ name: "n", kind: "mqtt" })).rejects.toThrow("needs a URL");
  await expect(
    api.connections.create.mutate({ name: "n", kind: "mqtt", url: `nats://127.0.0.1:${port}` }),
  ).rejects.toThrow("must be mqtt://");
});

test("a CSV download keeps every digit, and a formula stays text", async () => {
  const lines = [
    { note: "=1+1", n: -5, tags: { 'a"': ["}", ","] } },
    { note: 'say "hi",\nthen go\\', n: 0, tags: "1" },
    { note: "@bad", n: "many" },
  ];
  const file = `${lines.map((line) => JSON.stringify(line)).join("\n")}\n{"note":"","n":9223372036854775807}\n`;
  const { id } = await server.runEnded(
    await server.start(COPY, { inputs: { in: await server.upload("=x.jsonl", file) } }),
  );
  const response = await server.request(`/downloads/${id}/output?format=csv&name=out`);
  expect(response.headers.get("content-disposition")).toMatch(/run-1-output-out\.csv/);
  expect(
    Buffer.from(await response.arrayBuffer())
      .toString()
      .replace(/\r\n\d+,/g, "\r\n0,"),
  ).toBe(
    "\ufeffts,note,n,tags\r\n" +
      `0,'=1+1,-5,"{""a\\"""":[""}"","",""]}"\r\n` +
      '0,"say ""hi"",\nthen go\\",0,"""1"""\r\n' +
      '0,"",9223372036854775807,\r\n',
  );
  const problems = (query) => server.download(`/downloads/${id}/problems?${query}`);
  expect(await problems("format=csv&name=rejected")).toMatch(/^input,file,line,field,cause,raw\r\nin,'=x\.jsonl,3,n,/);
  expect([await problems("name=late"), await problems("name=far-future")]).toEqual(["", ""]);
  const statuses = ["output?name=other", "output?format=xls", "nothing"].map(
    async (path) => (await server.request(`/downloads/${id}/${path}`)).status,
  );
  expect(await Promise.all(statuses)).toEqual([404, 400, 404]);
});

test("an upload's schema is inferred, and its starter reads it once an ambiguity is settled", async () => {
  const upload = await server.upload("sales.csv", "day,amount\n03/04/2021,5\n05/04/2021,7\n");
  const infer = (options) => api.uploads.infer.mutate({ id: upload.uploadId, options });
  expect((await infer()).ambiguities).toMatchObject([{ column: "day", option: "dateOrder" }]);
  const { stream, starters, options } = await infer({ dateOrder: "dmy" });
  const run = await server.runEnded(
    await server.start(starters.typescript, { inputs: { [stream]: { ...upload, options } } }),
  );
  expect(await server.download(run.downloads.output)).toContain('"day":"2021-04-03T00:00:00.000Z","amount":5');
});

test("a file sink is refused the run's own input, and the server's files", async () => {
  const input = join(newDir(), "in.csv");
  writeFileSync(input, "note,n\na,1\n");
  const start = (path) =>
    server.start(COPY, {
      inputs: { in: { kind: "follow", path: input } },
      sinks: [{ kind: "file", output: "out", path }],
    });
  await expect(start(input)).rejects.toThrow('would overwrite the input "in"');
  await expect(start(join(server.cwd, ".millrace/catalog.db"))).rejects.toThrow("the server's data directory");
});

test("a run that keeps no output says so, in place of an empty download", async () => {
  const { id } = await server.start(COPY, { inputs: { in: { kind: "http" } }, keepOutput: false });
  const response = await server.request(`/downloads/${id}/output`);
  expect([response.status, (await response.json()).error]).toEqual([404, expect.stringContaining("keepOutput")]);
  await api.runs.stop.mutate({ id });
});
