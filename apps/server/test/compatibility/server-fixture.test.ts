import { getUntypedClient } from "@trpc/client";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { millraceVersion } from "../../dist/locations.js";
import { eventually, serve } from "../harness.ts";
import { anHourLater, ARCHIVED_IDS, copyOf, LATER, OUTPUTS, outputsIn, parseLines, RELEASES } from "./fixture.ts";
import { IN_LOG, IN_SNAPSHOT } from "./story.js";

test("this release has a fixture", () => {
  expect(RELEASES, 'Run "npm run write-fixture"').toContain(millraceVersion());
});

describe.each(RELEASES)("a server's data directory of release %s", (release) => {
  let server, api, written;
  beforeAll(async () => {
    const dir = copyOf(release);
    written = JSON.parse(readFileSync(join(dir, "server.json"), "utf8"));
    server = await serve(dir, ["--data-dir", "server"], anHourLater());
    api = server.api;
  });

  async function post(job, order, key?) {
    const headers = { authorization: `Bearer ${written[job].token}`, ...(key && { "idempotency-key": key }) };
    const body = JSON.stringify(order);
    const response = await server.request(`/jobs/${job}/streams/orders`, { method: "POST", headers, body });
    return { isRepeat: response.headers.has("idempotent-replayed"), answer: await response.json() };
  }

  async function expectOutputs(runId, expected) {
    await eventually(async () =>
      expect(outputsIn(await server.download(`/downloads/${runId}/output`))).toMatchObject(expected),
    );
  }

  const ask = async (sql, runId?) => (await api.sql.run.mutate({ sql, runId })).rows;

  test("gives every answer and download that it gave then", async () => {
    // An answer may have gained fields.
    for (const { procedure, input, answer } of written.answers) {
      const now = await getUntypedClient(api).query(procedure, input);
      expect.soft({ answer: now }, `${procedure} ${JSON.stringify(input)}`).toMatchObject({ answer });
    }
    for (const { path, text } of written.files) expect.soft(await server.download(path), path).toBe(text);
    expect(written.answers.length).toBeGreaterThan(40);
  });

  test("has a batch to replay, a test case to run, tables to query and an upload to read", async () => {
    const { jobId } = written.finished;
    expect(await api.batches.replay.query({ runId: 1, batch: 1, strategy: "tstream", threads: 1 })).not.toBeNull();
    const [{ id }] = await api.testCases.list.query({ jobId });
    const { source } = await api.jobs.get.query({ id: jobId });
    expect(await api.testCases.run.mutate({ id, source })).toMatchObject({ passed: true, transactions: 4 });
    for (const runId of [1, 2])
      expect(await ask("SELECT name, cents FROM accounts ORDER BY name", runId)).toEqual([
        ["ada", "600"],
        ["bob", "800"],
      ]);
    const { setup } = await api.runs.get.query({ id: 1 });
    const again = await server.runEnded(await api.runs.start.mutate({ jobId, ...setup }));
    expect(await server.download(`/downloads/${again.id}/output`)).toBe(await server.download("/downloads/1/output"));
  });

  test("resumes a killed job from its snapshot and its log", async () => {
    const { runId } = written.killed;
    await server.runIs({ id: runId }, { status: "running", totals: { events: 4, committed: 3, aborted: 1 } });
    // Run 1 had the same orders, and its download is checked above.
    expect(await server.download(`/downloads/${runId}/state`)).toBe(await server.download("/downloads/1/state"));
    for (const [at, order] of [...IN_SNAPSHOT, ...IN_LOG].entries())
      expect(await post("killed", order, order.id)).toEqual({ isRepeat: true, answer: OUTPUTS.results[at] });

    for (const order of LATER) await post("killed", order);
    await expectOutputs(runId, OUTPUTS);
    expect(await ask(ARCHIVED_IDS, runId)).toEqual([["o1 o2 o3 o4 o1 o5 o6 o7"]]);
  });

  test("resumes a killed CQL job with its windows", async () => {
    const { runId } = written.cql;
    await server.runIs({ id: runId }, { status: "running", totals: { events: 4 } });
    for (const order of LATER) await post("cql", order);
    await expectOutputs(runId, { spending: OUTPUTS.spending });
    const { pairs } = outputsIn(await server.download(`/downloads/${runId}/output`));
    expect(pairs.map(({ id, earlier }) => `${id}>${earlier}`).sort()).toEqual(
      "o3>o1 o4>o1 o4>o3 o1>o1 o1>o3 o1>o4 o5>o1 o5>o3 o5>o4 o5>o1 o6>o2".split(" ").sort(),
    );
    expect(await ask("SELECT id FROM latest WHERE customer = 'ada'", runId)).toEqual([["o5"]]);
  });

  test("resumes a stopped job and its sink, and restores its backup", async () => {
    const { runId, connectionId, backupId } = written.stopped;
    const delivered = [];
    const hook = createServer(async (request, response) => {
      delivered.push((await json(request)).row);
      response.end();
    });
    onTestFinished(() => hook.close().closeAllConnections());
    await once(hook.listen(0, "127.0.0.1"), "listening");
    const url = `http://127.0.0.1:${hook.address().port}`;
    await api.connections.update.mutate({ id: connectionId, name: "hook", kind: "webhook", url });

    await api.runs.resume.mutate({ id: runId });
    await server.runIs({ id: runId }, { status: "running" });
    for (const order of [...IN_LOG, ...LATER]) await post("stopped", order);
    await expectOutputs(runId, OUTPUTS);
    await eventually(() => expect(delivered).toEqual(OUTPUTS.results.slice(2)));
    const deadLetters = parseLines(await server.download(`/downloads/${runId}/dead-letters?name=results`));
    expect(deadLetters).toMatchObject([{ row: OUTPUTS.results[1] }]);

    await api.runs.stop.mutate({ id: runId });
    await server.runEnded({ id: runId });
    const restored = await api.backups.restore.mutate({ id: backupId, whenAhead: "skip" });
    await server.runIs(restored, { status: "running" });
    expect((await post("stopped", IN_LOG[0])).answer).toEqual(OUTPUTS.results[3]);
  });
});
