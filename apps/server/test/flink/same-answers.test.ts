import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { afterAll, beforeAll, expect, test } from "vitest";
import { launch, newDir } from "../harness.ts";
import { answersIn } from "./answers.ts";
import { startCluster } from "./cluster.ts";

const SEED = process.env.MILLRACE_SEED ?? "1";
const NEXMARK = readFileSync(new URL("../../../../examples/nexmark/job.cql", import.meta.url), "utf8");
const RISING_BIDS = `CREATE QUERY match_rising AS
Select * From Bid Match_Recognize (
  Partition By auction
  Measures First(Up.price) As low, Last(Up.price) As high, Count(Up.price) As rises, Down.price As after
  Pattern (Start Up{2,} Down) Within 10 Seconds
  Define Up As Up.price > Prev(Up.price), Down As Down.price <= Prev(Down.price));`;

/** About a sixth of what q2 puts out in the run with kills. */
const ROWS_BEFORE_KILL = 300;

const read = (name) => readFileSync(new URL(`${name}.cql`, import.meta.url), "utf8");
const queriesOf = (job) =>
  [...job.matchAll(/CREATE QUERY (?:"(\S+)"|(\w+))/g)].map(([, quoted, name]) => name ?? quoted.replaceAll('""', '"'));

/** The test's own time limit ends the wait. */
async function until(isDone) {
  while (!(await isDone())) await delay(100);
}

function committedRows(folder) {
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.startsWith("part-")) : [];
  return names.reduce((sum, name) => sum + readFileSync(join(folder, name), "utf8").split("\n").length - 1, 0);
}

let cluster;
beforeAll(async () => void (cluster = await startCluster()));
afterAll(() => cluster?.stop());

/** Runs a job on both engines. `meanwhile` gets the id of the job on Flink, and the shared folder. */
async function expectSameAnswers(job, flinkFlags = [], meanwhile = async (_jobId, _sharedDir) => {}) {
  const dir = newDir();
  writeFileSync(join(dir, "job.cql"), job);
  const run = (...more) => launch(["run", "job.cql", "--seed", SEED, ...more], dir);
  const here = await run("--output", "here.jsonl").ended;
  expect([0, 3], here.stderr).toContain(here.status);
  const onFlink = ["--on", `flink=${cluster.address}`, "--shared-dir", "shared é", "--parallelism", "2", ...flinkFlags];
  const there = run(...onFlink, "--output", "there.jsonl", "--stats", "stats.json");
  await until(() => there.printed.stderr.includes("Submitted") || there.child.exitCode !== null);
  const [, jobId] = /job\/(\w+)/.exec(there.printed.stderr) ?? [];
  if (jobId) await meanwhile(jobId, join(dir, "shared é"));
  const { status, stderr } = await there.ended;
  expect(status, stderr).toBe(0);

  const [expected, actual] = ["here", "there"].map((name) => answersIn(join(dir, `${name}.jsonl`)));
  for (const name of queriesOf(job)) {
    expect.soft(expected[name]?.length, `${name} has rows`).toBeGreaterThan(0);
    const at = expected[name]?.findIndex((line, place) => line !== actual[name]?.[place]);
    const near = (lines = []) => ({ name, count: lines.length, lines: lines.slice(Math.max(0, at), at + 3) });
    expect.soft(near(actual[name])).toEqual(near(expected[name]));
  }
  expect(readdirSync(join(dir, "shared é"))).toEqual([]);
  return { flink: JSON.parse(readFileSync(join(dir, "stats.json"), "utf8")).flink, answers: actual };
}

test.each(["expressions", "operators", "patterns", "edges"])("%s give the embedded engine's answers", async (name) => {
  await expectSameAnswers(read("sources") + read(name));
});

test("so do all NEXMark queries", async () => {
  const { flink } = await expectSameAnswers(NEXMARK);
  expect(flink).toMatchObject({ state: "FINISHED", restarts: 0 });
});

test("a job has the cluster's parallelism, and Ctrl-C cancels it", async () => {
  const dir = newDir();
  writeFileSync(join(dir, "job.cql"), `${read("sources")} Select Count(*) From A As X, A As Y, B Where X.x + Y.x > t`);
  const run = launch(["run", "job.cql", "--on", `flink=${cluster.address}`], dir);
  await until(() => run.printed.stderr.includes("Flink: running") || run.child.exitCode !== null);
  run.child.kill("SIGINT");
  const { status, stderr } = await run.ended;
  expect([status, stderr]).toEqual([130, expect.stringContaining("Cancelled on Flink")]);
  const { state, vertices } = await cluster.ask(`/jobs/${/job\/(\w+)/.exec(stderr)[1]}`);
  expect([state, Math.max(...vertices.map(({ parallelism }) => parallelism))]).toEqual(["CANCELED", 3]);
});

// Twice, since the second restart begins at a checkpoint that a restored job has taken.
test("the answers stay the same when task managers are killed in mid-run", async () => {
  const kept = ["q2", "q3", "q4", "q5", "q7", "q8", "q11", "q18"];
  const statements = NEXMARK.split(/(?=CREATE )/).filter((text) =>
    queriesOf(text).every((name) => kept.includes(name)),
  );
  const longer = statements.join("").replace(/\b(200|600|9200) ROWS/g, (_, rows) => `${rows * 30} ROWS`);
  const rowsAtKills = [];
  async function killTwice(jobId, sharedDir) {
    const folder = join(sharedDir, readdirSync(sharedDir)[0], "output/q2");
    for (const kills of [0, 1]) {
      await until(async () => {
        const { state, vertices } = await cluster.ask(`/jobs/${jobId}`);
        if (["FINISHED", "FAILED"].includes(state)) throw new Error(`The job was ${state} after ${kills} kills`);
        const { latest } = await cluster.ask(`/jobs/${jobId}/checkpoints`);
        const isFresh = kills === 0 || (latest.restored && latest.completed.id > latest.restored.id);
        if (state !== "RUNNING" || !isFresh || committedRows(folder) < (rowsAtKills.at(-1) ?? 0) + ROWS_BEFORE_KILL)
          return false;
        const bids = vertices.find(({ name }) => name.startsWith("Source: Bid"));
        const { subtasks } = await cluster.ask(`/jobs/${jobId}/vertices/${bids.id}`);
        const reader = subtasks.find(({ status }) => status === "RUNNING");
        if (reader) await cluster.replaceTaskManager(reader["taskmanager-id"]);
        return reader;
      });
      rowsAtKills.push(committedRows(folder));
    }
  }
  const { flink, answers } = await expectSameAnswers(
    `${longer}\n${RISING_BIDS}`,
    ["--snapshot-every", "500"],
    killTwice,
  );
  expect(Object.keys(answers).sort()).toEqual([...kept, "match_rising"].sort());
  expect(rowsAtKills[1], "q2's rows at the second kill").toBeLessThan(answers.q2.length);
  expect(flink.restarts).toBeGreaterThanOrEqual(2);
  expect((await cluster.ask(`/jobs/${flink.jobId}/checkpoints`)).counts.restored).toBeGreaterThanOrEqual(2);
});
