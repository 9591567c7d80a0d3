import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describeJob, Epoch, openSharedFolder, startPartition, startRun } from "@millrace/engine";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../support/crash-job.ts";
import { compile, eventsInput, liveInput, range } from "../support/run-job.ts";

const jobOf = (partitions, column = "account") =>
  compile(`import { job, t } from "millrace";
    export default job("sums", { partitions: ${partitions} }, (j) => {
      j.stream("in", { at: t.int, account: t.int, shop: t.int }, { time: "at", partitionBy: "${column}" }).output("out");
    });`);
const compiled = await jobOf(1);
const eventsOf = (from, to) => range(to - from, (at) => ({ at: from + at, account: 1, shop: 1 }));
const claim = (folder, fence, isCurrent = true) =>
  Epoch.claim(folder, { partition: 0, fence, isCurrent: async () => isCurrent });
const entriesOf = (folder) => readdirSync(join(folder, "partition-0")).sort();

async function own(folder, fence, input, options = {}) {
  const epoch = await claim(folder, fence);
  await epoch.inherit();
  const times = [];
  const onOutput = (slices) => slices.forEach(({ rows, from, to }) => times.push(...rows.time.slice(from, to)));
  const run = startPartition(compiled, epoch, { inputs: { in: input }, onOutput, ...options });
  run.finished.catch(() => {});
  return { run, times };
}

test("an owner that is still running can act on nothing after the next one's claim", async () => {
  const folder = scratchFolder();
  const live = liveInput();
  const old = await own(folder, 1, live.input);
  live.send(...eventsOf(0, 5));
  await vi.waitFor(() => expect(old.times).toHaveLength(5), { timeout: 60_000 });
  await claim(folder, 2);
  live.send(...eventsOf(5, 10));
  await expect(old.run.finished).rejects.toThrow("Partition 0 has a later owner");
  expect(old.times).toEqual([0, 1, 2, 3, 4]);
});

test("each owner takes over from one in full flow, and a file that they all write has every row once", async () => {
  const folder = scratchFolder();
  const options = { snapshotEveryMs: 20, sinks: [{ kind: "file", output: "out", path: join(folder, "out.jsonl") }] };
  const paced = async function* () {
    for (let at = 0; ; at += 5) yield await new Promise((resolve) => setImmediate(resolve, eventsOf(at, at + 5)));
  };
  let before;
  for (let fence = 1; fence <= 5; fence++) {
    const { run } = await own(folder, fence, { kind: "events", events: paced(), restarts: true }, options);
    await run.started;
    if (before) await expect(before.finished).rejects.toThrow();
    const had = before?.totals().events ?? 0;
    await vi.waitFor(() => expect(run.sinks.status()[0].position).toBeGreaterThan(had), { timeout: 60_000 });
    before = run;
  }
  before.stop();
  const count = (await before.finished).events + 100;
  const last = await own(folder, 6, { ...eventsInput(eventsOf(0, count)), restarts: true }, options);
  await last.run.finished;
  const lines = readFileSync(join(folder, "out.jsonl"), "utf8").trim().split("\n");
  expect(lines.map((line) => JSON.parse(line).ts)).toEqual(range(count, (at) => at));
  expect(entriesOf(folder)).toEqual(["epoch-6", "epoch-6.claim"]);
});

test("a stale grant fences nobody, and a broker that counts anew still gets a later epoch", async () => {
  const folder = scratchFolder();
  const current = await claim(folder, 40);
  expect(await claim(folder, 12, false)).toBeNull();
  expect(current.isSuperseded).toBe(false);
  expect(await claim(folder, 1, true)).toMatchObject({ number: 41 });
  expect(current.isSuperseded).toBe(true);
});

test("an owner that wakes between its claim and its copy removes nothing", async () => {
  const folder = scratchFolder();
  await (await claim(folder, 1)).inherit();
  const sleeper = await claim(folder, 2);
  const next = await claim(folder, 3);
  await expect(sleeper.inherit()).rejects.toThrow("later owner");
  expect(entriesOf(folder)).toContain("epoch-1");
  await next.inherit();
  expect(entriesOf(folder)).toEqual(["epoch-3", "epoch-3.claim"]);
});

test("a job with SQL needs a database that all owners can reach", async () => {
  const calling = await compile(`import { job, t } from "millrace";
    export default job("calls", { partitions: 1 }, (j) => {
      j.stream("in", { at: t.int }, { time: "at", partitionBy: "at" })
        .invoke("ask", { sql: "SELECT 1 AS one", row: { one: t.int } }).output("out");
    });`);
  const epoch = await claim(scratchFolder(), 1);
  expect(() => startPartition(calling, epoch, { inputs: { in: eventsInput([]) } })).toThrow("--database postgres://");
});

test("a shared folder is made once, and refuses another count, another key and a single run", async () => {
  const [folder, single] = [scratchFolder(), scratchFolder()];
  const open = async (job, dataDir = folder) => openSharedFolder(dataDir, describeJob(await job));
  const layouts = await Promise.all(range(4, () => open(compiled)));
  expect(new Set(layouts.map(({ folderId }) => folderId)).size).toBe(1);
  await expect(open(jobOf(2))).rejects.toThrow("partitions is 1, and that of this instance's job is 2");
  await expect(open(jobOf(1, "shop"))).rejects.toThrow('it partitions "in" by "account"');
  const runIn = (dataDir) => startRun(compiled, { dataDir, inputs: { in: eventsInput([]) } }).finished;
  await expect(runIn(folder)).rejects.toThrow("holds the state of instances");
  await runIn(single);
  await expect(open(compiled, single)).rejects.toThrow("holds the state of a single run");
});
