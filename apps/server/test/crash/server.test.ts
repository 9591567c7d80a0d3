import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { seededRandom } from "../../../../packages/engine/test/support/faulty-disk.ts";
import { eventually, newDir, serve } from "../harness.ts";
import { eventsOf, firstDifference, JOBS, KILLS, SEED } from "./jobs.ts";

const KILLS_PER_RUN = 10;
const POSTS = 60;

let server;

/** Only Linux lists a process's children. Elsewhere it is always the server that is killed. */
function jobProcesses() {
  const { pid } = server.child;
  const read = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
  const children = read(`/proc/${pid}/task/${pid}/children`).split(" ").filter(Boolean);
  return children.filter((child) => read(`/proc/${child}/cmdline`).includes("run-process")).map(Number);
}

/** Runs a job on posted events. A post is repeated under its key until it is answered, and never after that. */
async function produce(job, name, tally) {
  const { id: jobId } = await server.api.jobs.create.mutate({ source: job.source, name });
  const { secret } = await server.api.tokens.create.mutate({ jobId, label: "test", scope: "ingest" });
  const sinkPath = join(newDir(), "sink.jsonl");
  const run = await server.api.runs.start.mutate({
    jobId,
    inputs: { events: { kind: "http" } },
    sinks: [{ kind: "file", output: job.output, path: sinkPath }],
    settings: { threads: 1, batchSize: 100 },
    snapshotEveryMs: 100,
  });
  await server.runIs(run, { status: "running" });
  const events = eventsOf(SEED, job.events / 5);
  const size = events.length / POSTS;

  async function post(at) {
    const headers = { authorization: `Bearer ${secret}`, "idempotency-key": `post-${at}` };
    const body = JSON.stringify(events.slice(at * size, (at + 1) * size));
    for (;;) {
      const answer = await server
        .request(`/jobs/${name}/streams/events`, { method: "POST", headers, body })
        .then(async (response) => ({ status: response.status, text: await response.text() }))
        .catch(() => ({ status: 503 }));
      if (answer.status === 200) return JSON.parse(answer.text);
      expect([429, 503], answer.text).toContain(answer.status);
      tally.repeats++;
      await setTimeout(50);
    }
  }

  return {
    async postAll(mayGoOn = async () => {}) {
      for (let at = 0; at < POSTS; at++, tally.answered++) {
        await mayGoOn(at);
        expect(new Set((await post(at)).map(({ outcome }) => outcome))).toEqual(new Set(["accepted"]));
      }
    },
    async results() {
      await server.runIs(run, { status: "running", totals: { events: events.length } });
      await server.api.runs.stop.mutate(run);
      const { downloads, totals } = await server.runIs(run, { status: "stopped" });
      const [output, state] = await Promise.all([downloads.output, downloads.state].map(server.download));
      const counts = JSON.stringify({ ...totals, batches: 0, seconds: 0 });
      return { output, state, counts, sink: readFileSync(sinkPath, "utf8") };
    },
  };
}

test("jobs end as clean runs do when they and their server are killed", { timeout: 60_000 * KILLS }, async () => {
  server = await serve();
  const clean = await Promise.all(
    JOBS.map(async (job) => {
      const producer = await produce(job, `${job.name}-clean`, { answered: 0, repeats: 0 });
      await producer.postAll();
      return producer.results();
    }),
  );
  for (const { output, sink } of clean) expect(Math.min(output.length, sink.length)).toBeGreaterThan(10_000);

  for (let round = 0, kills = 0; kills < KILLS / 2; round++) {
    const random = seededRandom(1000 * SEED + round);
    const tally = { answered: 0, repeats: 0 };
    const producers = await Promise.all(JOBS.map((job) => produce(job, `${job.name}-${round}`, tally)));
    const count = Math.min(KILLS_PER_RUN, Math.ceil(KILLS / 2) - kills);
    // No producer gets far past the next kill, however quick the machine is.
    let allowed = 0;
    const posting = Promise.all(
      producers.map((producer) =>
        producer.postAll(async (at) => {
          while (at >= allowed) await setTimeout(1);
        }),
      ),
    );
    const killing = (async () => {
      for (let kill = 1; kill <= count; kill++, kills++) {
        const from = allowed;
        allowed = Math.floor((POSTS * kill) / (count + 1));
        const due = JOBS.length * (from + (0.1 + 0.7 * random()) * (allowed - from));
        while (tally.answered < due) await setTimeout(1);
        await setTimeout(3 * random());
        const victims = kills % 2 === 0 ? jobProcesses() : [];
        for (const pid of victims) process.kill(pid, "SIGKILL");
        if (victims.length > 0) continue;
        server.child.kill("SIGKILL");
        await server.ended;
        server = await serve(server.cwd);
      }
      allowed = POSTS;
    })();
    await Promise.all([posting, killing]);
    expect(tally.repeats).toBeGreaterThan(0);
    for (const [at, producer] of producers.entries()) {
      for (const [part, text] of Object.entries(await producer.results())) {
        expect(firstDifference(text, clean[at][part]), `${JOBS[at].name}, round ${round}, ${part}`).toBeNull();
      }
    }
  }
  await eventually(() => expect(jobProcesses()).toEqual([]));
});
