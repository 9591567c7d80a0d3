import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { useDatabases } from "../../../../packages/engine/test/invocation/support.ts";
import { seededRandom } from "../../../../packages/engine/test/support/faulty-disk.ts";
import { launch, newDir } from "../harness.ts";
import { eventsOf, firstDifference, JOBS, KILLS, SEED, totalsOf } from "./jobs.ts";

const KILLS_PER_JOB = Math.ceil(KILLS / 2 / JOBS.length);
const KILLS_PER_RUN = 6;
const STRATEGIES = ["adaptive", "serial", "bfs/op/lazy", "dfs/op/eager", "tstream"];
const { postgres } = useDatabases();

test.for(JOBS)("a killed $name job ends as a clean run does", { timeout: 60_000 * KILLS_PER_JOB }, async (job) => {
  const dir = newDir();
  const events = eventsOf(SEED, job.events);
  const lines = [Object.keys(events[0]), ...events.map(Object.values)].map((cells) => `${cells.join(",")}\n`);
  writeFileSync(join(dir, "events.csv"), lines.join(""));
  writeFileSync(join(dir, "job.ts"), job.source);
  const start = (name, flags) => {
    const files = `--input events=events.csv --output ${name}.jsonl --dump-state ${name}.state --stats ${name}.stats`;
    return launch(`run job.ts --no-check ${files} ${flags}`.trim().split(" "), dir);
  };
  const read = (file) => readFileSync(join(dir, file), "utf8");
  const sizeOf = (file) => statSync(join(dir, file), { throwIfNoEntry: false })?.size ?? 0;
  const countsIn = (file) => {
    const { events, committed, aborted, duplicates, errors, outputRows } = JSON.parse(read(file));
    return { events, committed, aborted, duplicates, errors, outputRows };
  };
  const cleanStartMs = performance.now();
  expect(await start("clean", "").ended).toMatchObject({ status: 0 });
  const cleanMs = performance.now() - cleanStartMs;

  let [kills, killsInMidOutput] = [0, 0];
  for (let round = 0; kills < KILLS_PER_JOB; round++) {
    const random = seededRandom(1000 * SEED + round);
    const pick = (choices) => choices[Math.floor(random() * choices.length)];
    const name = `round-${round}`;
    const usesPostgres = job.usesDatabase && round % 2 === 0;
    const startDurable = () =>
      start(
        name,
        `--data-dir ${name} --snapshot-every ${pick(["10ms", "50ms", "60s"])} --batch-size ${pick([16, 100, 1000])} ` +
          `--strategy ${pick(STRATEGIES)} --threads ${pick([1, 2])} ` +
          (job.usesDatabase ? `--scheme opatsi --max-in-flight ${pick([4, 16])} ` : "") +
          (usesPostgres ? `--database ${postgres.url()}` : ""),
      );
    const shares = Array.from({ length: Math.min(KILLS_PER_RUN, KILLS_PER_JOB - kills) }, random).sort((a, b) => a - b);
    for (const share of shares) {
      const { child, ended } = startDurable();
      const isAlive = () => child.exitCode === null;
      // Most kills wait for work to be under way. The others can fall into the start or the recovery.
      if (kills % 3 === 1) await setTimeout(random() * cleanMs);
      else {
        const [before, wanted] = [sizeOf(`${name}.jsonl`), 0.9 * share * sizeOf("clean.jsonl")];
        for (let size = before; isAlive() && (size === before || size < wanted); size = sizeOf(`${name}.jsonl`)) {
          await setTimeout(1);
        }
        await setTimeout(random() * 4);
      }
      child.kill("SIGKILL");
      const { status, stderr } = await ended;
      expect([null, 0], stderr).toContain(status);
      if (status === 0) break;
      kills++;
      if (sizeOf(`${name}.jsonl`) > 0 && sizeOf(`${name}.jsonl`) < sizeOf("clean.jsonl")) killsInMidOutput++;
    }
    const { status, stderr } = await startDurable().ended;
    expect(status, stderr).toBe(0);
    expect(firstDifference(read(`${name}.jsonl`), read("clean.jsonl")), name).toBeNull();
    expect(firstDifference(read(`${name}.state`), read("clean.state")), name).toBeNull();
    expect(countsIn(`${name}.stats`)).toEqual(countsIn("clean.stats"));
    if (usesPostgres) expect(await postgres.query("SELECT * FROM totals ORDER BY 1")).toEqual(totalsOf(events));
  }
  expect(killsInMidOutput).toBeGreaterThan(0);
});
