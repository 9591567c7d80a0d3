import { once } from "node:events";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { eventually, newDir, serve } from "../harness.ts";
import { logged, logOf, pidOf, startPosted } from "./support.ts";

/** Posts an event that the job works on until the gate is opened. */
async function postHeld(server, { run, post }) {
  const gate = join(server.cwd, "gate");
  writeFileSync(gate, "");
  const answer = post(server, { name: "ann", amount: 666 }).catch(() => "cut off");
  const printedPath = join(server.cwd, `.millrace/runs/${run.id}/log.txt`);
  await eventually(() => expect(readFileSync(printedPath, "utf8")).toContain("waiting"));
  return { answer, open: () => rmSync(gate) };
}

test("a shutdown answers what is under way, takes nothing new, and ends with a snapshot", async () => {
  const first = await serve(newDir(), ["--shutdown-timeout", "1h"]);
  // A subscription, which has no end, must not be waited for.
  await first.subscribe();
  const job = await startPosted(first, "held");
  const headers = { authorization: `Bearer ${first.token}`, expect: "100-continue" };
  const upload = request(`${first.url.origin}/uploads?name=slow.csv`, { method: "POST", headers });
  await once(upload, "continue");
  const { answer, open } = await postHeld(first, job);

  // As a service manager does, to every process.
  process.kill(pidOf(first, job.run), "SIGTERM");
  first.child.kill("SIGTERM");
  await logged(first, { event: "server.stopping" });
  expect(
    await first.request("/healthz").then(
      ({ status }) => status,
      () => 503,
    ),
  ).toBe(503);
  open();
  expect(await answer).toEqual([200, { name: "ann", total: 666 }]);
  const [response] = await once(upload.end("a\n1\n"), "response");
  expect(JSON.parse(await text(response))).toMatchObject({ sizeBytes: 4 });
  expect((await first.ended).status).toBe(0);
  expect(logOf(first).slice(-3)).toMatchObject([
    { event: "server.stopping" },
    { event: "run.suspended", job: "held", hasSnapshot: true },
    { event: "server.stopped", isInTime: true },
  ]);

  // With the gate shut, a replay of that event would hang.
  writeFileSync(join(first.cwd, "gate"), "");
  const second = await serve(first.cwd);
  await second.runIs(job.run, { status: "running", restarts: 0 });
  expect(await job.post(second, { name: "ann", amount: 1 })).toEqual([200, { name: "ann", total: 667 }]);
});

test("a job that doesn't stop is killed at the limit, and loses nothing", async () => {
  const first = await serve(newDir(), ["--shutdown-timeout", "200ms"]);
  const job = await startPosted(first, "stuck");
  const { answer, open } = await postHeld(first, job);
  first.child.kill("SIGINT");
  expect((await first.ended).status).toBe(1);
  expect(await answer).toBe("cut off");
  expect(logOf(first).slice(-4)).toMatchObject([
    { event: "server.cut-off" },
    { event: "run.killed", job: "stuck" },
    { event: "run.suspended", hasSnapshot: false },
    { level: "warn", event: "server.stopped", isInTime: false },
  ]);

  open();
  const second = await serve(first.cwd);
  await second.runIs(job.run, { status: "running" });
  expect(await job.post(second, { name: "ann", amount: 1 })).toEqual([200, { name: "ann", total: 667 }]);
});
