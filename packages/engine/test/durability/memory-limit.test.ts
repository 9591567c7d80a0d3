import { setTimeout as delay } from "node:timers/promises";
import { expect, test } from "vitest";
import { Recording, runClean, scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, range, runJob } from "../support/run-job.ts";

const notes = (options = "", dedupe = "") => `
  const notes = j.table("notes", { key: { id: t.int }, columns: { text: t.text, until: t.int }, ${options} });
  j.stream("in", { at: t.int, text: t.text }, { time: "at" })${dedupe}
    .transact("keep", { access: (op) => ({ kept: op.write(notes, (e) => e.at, (e) => ({ text: e.text, until: 1e9 })) }) })
    .output("out");`;
const inputs = { in: range(1000, (at) => ({ at, text: "x".repeat(500) + at })) };
const REFUSAL = /The tables need .* \(--max-memory\)\. The job keeps its state/;

/** The log reads ahead of the job, so all but the first events are offered only once the job is at its limit. */
function startAtLimit(recording, compiled, options) {
  async function* chunks() {
    yield inputs.in.slice(0, 100);
    while (run.memory().refusal === null) await delay(5);
    for (let at = 100; at < inputs.in.length; at += 10) yield inputs.in.slice(at, at + 10);
  }
  const input = { kind: "events", events: chunks(), restarts: true };
  const run = recording.start(compiled, { ...options, inputs: { in: input }, maxMemoryBytes: 20_000 });
  return run;
}

test("a durable run is suspended at its limit, and a higher one resumes it with nothing lost", async () => {
  const compiled = await compile(jobOf(notes()));
  const [recording, dataDir] = [new Recording(), scratchFolder()];
  const start = (maxMemoryBytes) => recording.start(compiled, { inputs, dataDir, maxMemoryBytes });
  await expect(startAtLimit(recording, compiled, { dataDir }).finished).rejects.toThrow(REFUSAL);
  await expect(start(20_000).finished).rejects.toThrow(REFUSAL);
  expect(recording.lines.length).toBeLessThan(1000);
  expect(await recording.resultOf(start(10e6))).toEqual(await runClean(compiled, { inputs }));
});

test("with a listener it stays up, takes a snapshot, and goes on once the limit is raised", async () => {
  const compiled = await compile(jobOf(notes()));
  const [recording, told] = [new Recording(), []];
  let snapshots = 0;
  const run = startAtLimit(recording, compiled, {
    dataDir: scratchFolder(),
    onOpen: (durability) => durability.afterSnapshot(() => snapshots++),
    onMemoryLimit: (refusal) => told.push(refusal),
  });
  await expect.poll(() => snapshots, { timeout: 30_000 }).toBe(2);
  expect(run.memory().refusal).toMatch(REFUSAL);
  expect(run.sources()[0].records).toBeLessThan(1000);
  run.setMemoryLimit(10e6);
  expect(await recording.resultOf(run)).toEqual(await runClean(compiled, { inputs }));
  expect(told).toEqual([expect.stringMatching(REFUSAL), null]);
});

test("expiry times and dedupe keys count", async () => {
  const sizeOf = async (body) => (await runJob(body, inputs)).run.memory().sizeBytes;
  const plain = await sizeOf(notes());
  expect((await sizeOf(notes('expires: "until"'))) - plain).toBeGreaterThan(100_000);
  expect((await sizeOf(notes("", ".dedupe((e) => e.text, 1e6)"))) - plain).toBeGreaterThan(500_000);
});
