import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { sweepOf, variedSettings } from "../../src/commands/compare/design.ts";
import { eventually, launch, newDir } from "../harness.ts";
import { ENTRIES, TOTALS } from "../jobs.ts";
import { LOOKUPS } from "./lookups.ts";

const dir = newDir();
writeFileSync(join(dir, "job.ts"), `console.log("building");\n${TOTALS}`);
writeFileSync(join(dir, "other.ts"), TOTALS.replace("row.total += amount", "row.total += 2 * amount"));
writeFileSync(
  join(dir, "wait.ts"),
  `import { job, t } from "millrace";
   export default job("wait", (j) => {
     j.stream("events", { n: t.int }, { time: "n" })
       .generator("count", { events: 40 }, (draw) => ({ n: draw.index }))
       .invoke("wait", { call: () => new Promise((done) => setTimeout(done, 10)) })
       .output("results");
   });`,
);

const compare = (line: string) => launch(["compare", "--no-check", "--threads", "1", ...line.split(" ")], dir);

it("prints JSON alone, reads standard input once for all runs, and leaves sinks off", async () => {
  const command = compare("job.ts --vary batch-size=2,2 --input entries=- --sink results=out.jsonl --rounds 2 --json");
  command.child.stdin.end(ENTRIES);
  const { status, stdout, stderr } = await command.ended;
  expect(status, stderr).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({
    identical: true,
    winner: null,
    variants: [
      { label: "batch size 2", value: 2 },
      { label: "batch size 2 (2)", value: 2 },
    ],
    points: [{ measurements: [{ totals: { events: 4 } }, { totals: { events: 4 } }] }],
  });
  expect(stderr).toContain("leaves out --sink");
  expect(existsSync(join(dir, "out.jsonl"))).toBe(false);
});

it("gives as the winner the value that the verdict names", async () => {
  const { stdout } = await compare("wait.ts --vary scheme=stsi,opatsi --rounds 3 --json").ended;
  const { winner, verdict } = JSON.parse(stdout);
  expect(verdict.leaders[0]).toBe(1);
  // On a busy machine even this gap may be within the noise.
  expect(winner).toBe(verdict.leaders.length === 1 ? "opatsi" : null);
});

it("shows where two files differ", async () => {
  const { stdout } = await compare("job.ts other.ts --rounds 1").ended;
  expect(stdout).toContain('The results differ: job.ts and other.ts part at line 1 of the output, in "results".');
  expect(stdout).toMatch(/other\.ts +\{"stream":"results","ts":0,"row":\{"name":"a","total":2\}\}/);
});

it("leaves no temporary file behind when it is cancelled", async () => {
  writeFileSync(join(dir, "lookups.ts"), LOOKUPS);
  const TMPDIR = newDir();
  const line = "compare lookups.ts --no-check --vary scheme=stsi,opatsi --sweep interval=60000,0";
  const command = launch(line.split(" "), dir, { TMPDIR });
  const databases = () => readdirSync(TMPDIR, { recursive: true }).filter((name) => name.includes("millrace-sqlite-"));
  await eventually(() => expect(databases().length, command.printed.stderr).toBeGreaterThan(1));
  command.child.kill("SIGINT");
  expect((await command.ended).status).toBe(130);
  expect(readdirSync(TMPDIR).filter((name) => name.startsWith("millrace-"))).toEqual([]);
});

it("refuses a single variant, and a preset with flags of a run", async () => {
  const [single, preset] = await Promise.all([compare("job.ts").ended, compare("--preset queues").ended]);
  expect(single).toMatchObject({ status: 2, stderr: expect.stringContaining("two variants") });
  expect(preset).toMatchObject({ status: 2, stderr: expect.stringContaining("A preset brings its own job") });
});

it("reads --vary and --sweep", () => {
  const vary = (given) => variedSettings(new Map(Object.entries(given)));
  expect(vary({ threads: "1, 2", "latency-bound": "1s" })).toEqual([
    { threads: 1, latencyBoundMs: 1000 },
    { threads: 2, latencyBoundMs: 1000 },
  ]);
  expect(() => vary({ speed: "1,2" })).toThrow(/one of strategy, threads, batch-size.* not "speed"/);
  expect(() => vary({ strategy: "serial,quick" })).toThrow(/strategy must be one of.*"quick"/);
  const job = {
    params: [{ name: "events" }],
    streams: [{ name: "s", generators: [{ settings: [{ name: "skew" }] }] }],
  };
  expect(["events", "s.skew", "interval", "batch-size"].map((name) => sweepOf(name, "1,2", job))).toEqual(
    [
      ["param", "events"],
      ["generator", "skew"],
      ["input", "interval"],
      ["setting", "batchSize"],
    ].map(([kind, name]) => ({ kind, name, values: ["1", "2"] })),
  );
});
