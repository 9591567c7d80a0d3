import { compileJob } from "@millrace/engine";
import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { comparisonCsv } from "../../src/compare/export.ts";
import { contestOf, WritesNotAllowed } from "../../src/compare/plan-contest.ts";
import { nameVariants } from "../../src/compare/plan.ts";
import { presetContest } from "../../src/compare/presets/preset-contest.ts";
import { runContest } from "../../src/compare/run-contest.ts";
import { newDir } from "../harness.ts";
import { ENTRIES, ENTRIES_OUTPUT, TOTALS } from "../jobs.ts";

/** The first call ends last. */
const CALLS = `import { job, t } from "millrace";
export default job("calls", (j) => {
  j.stream("events", { n: t.int }, { time: "n" })
    .generator("count", { events: 6 }, (draw) => ({ n: draw.index }))
    .invoke("double", {
      row: { twice: t.int },
      call: ({ n }) => new Promise((done) => setTimeout(done, n === 0 ? 150 : 1, { twice: 2 * n })),
    })
    .output("results");
});`;

async function planOf(variants, { options = {}, ...design } = {}) {
  const named = nameVariants(variants.map(({ source, ...settings }) => ({ settings })));
  const jobs = await Promise.all(variants.map(({ source = TOTALS }) => compileJob({ source, fileName: "job.ts" })));
  return {
    ...{ sweeps: [], rounds: 1, goal: "throughput", allowWrites: false, ...design },
    options: { settings: { threads: 1 }, ...options },
    variants: named.map((variant, at) => ({ ...variant, job: jobs[at] })),
  };
}

async function run(contest, onStep = (_step) => {}) {
  const scratch = newDir();
  let result;
  await runContest(contest, scratch, {
    onProgress: async ({ step }) => onStep(step),
    onResult: async (latest) => void (result = latest),
  });
  expect(readdirSync(scratch)).toEqual([]);
  return result;
}

const compare = async (variants, design = {}, onStep?) => run(contestOf(await planOf(variants, design)), onStep);
const digestOf = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);
const STRATEGIES = [{ strategy: "serial" }, { strategy: "tstream" }];

function entriesFile() {
  const path = join(newDir(), "entries.csv");
  writeFileSync(path, ENTRIES);
  return { path, options: { inputs: { ENTRIES: { kind: "file", path } } } };
}

describe("a comparison", () => {
  it("warms up and interleaves its variants, and digests what a run would write", async () => {
    const steps = [];
    const result = await compare(STRATEGIES, { options: entriesFile().options, rounds: 2 }, (step) => steps.push(step));
    expect(steps).toEqual([
      ...["serial, warming up", "tstream, warming up", "serial, round 1 of 2", "tstream, round 1 of 2"],
      ...["tstream, round 2 of 2", "serial, round 2 of 2", "finished"],
    ]);
    expect(result.agreement.kind).toBe("identical");
    for (const [at, { digests, throughput, batches, totals, latencyMs }] of result.points[0].measurements.entries()) {
      expect(digests.output).toBe(digestOf(ENTRIES_OUTPUT));
      expect(throughput.rounds).toContain(4 / totals.seconds);
      expect(batches.at(-1)).toMatchObject({ transactions: 4, ...STRATEGIES[at] });
      expect(latencyMs.max).toBeGreaterThan(0);
    }
  });

  it("shows the first difference of two versions, in the output or else in the state", async () => {
    const changed = (from, to) =>
      compare([{}, { source: TOTALS.replace(from, to) }], { options: entriesFile().options });
    const output = await changed("row.total + amount < 0", "row.total + amount < -100");
    expect(output.verdict.winner).toBeNull();
    expect(output.agreement.difference).toEqual({
      ...{ part: "output", name: "results", line: 3, variants: [0, 1] },
      lines: [null, -4].map((total) => JSON.stringify({ stream: "results", ts: 3, row: { name: "ann", total } })),
    });
    const state = await changed("(entry) => entry.name", '(entry) => entry.name.replace("bo", "cy")');
    expect(state.agreement.difference).toMatchObject({ part: "state", name: "accounts", line: 2 });
  });

  it("gives both versions the first one's generated events", async () => {
    const result = await compare([{}, { source: TOTALS.replace('name: "a"', 'name: "b"') }]);
    expect(result.agreement.kind).toBe("identical");
  });

  it("counts atsi's rows in another order as the same, and traces the calls", async () => {
    const result = await compare(["atsi", "stsi", "opatsi"].map((scheme) => ({ source: CALLS, scheme })));
    expect(result.agreement).toMatchObject({ kind: "reordered", reordered: [0] });
    const [atsi, stsi, opatsi] = result.points[0].measurements.map(({ invocation }) => invocation);
    expect(stsi.timeline[1].startedMs).toBeGreaterThanOrEqual(stsi.timeline[0].answeredMs);
    expect(atsi.timeline[1].startedMs).toBeLessThan(atsi.timeline[0].answeredMs);
    expect(opatsi.timeline[1].answeredMs).toBeLessThan(opatsi.timeline[0].answeredMs);
    expect(opatsi.timeline[1].releasedMs).toBeGreaterThanOrEqual(opatsi.timeline[0].answeredMs);
    expect(atsi.modelThroughput / stsi.modelThroughput).toBeCloseTo(6);
  });

  it("finds the row that differs among rows in another order", async () => {
    const wrong = CALLS.replace("2 * n", "n === 4 ? 9 : 2 * n");
    const { agreement } = await compare([
      { source: CALLS, scheme: "opatsi" },
      { source: wrong, scheme: "atsi" },
    ]);
    expect(agreement.difference.line).toBe(5);
    expect(agreement.difference.lines.map((line) => JSON.parse(line).row.twice)).toEqual([8, 9]);
  });

  it("sweeps a parameter, a generator's setting and the events, each by itself", async () => {
    const sweeps = [
      { kind: "param", name: "opening", values: ["-2"] },
      { kind: "generator", name: "amount", values: ["2", "3"] },
      { kind: "input", name: "events", values: ["7"] },
    ];
    const result = await compare(STRATEGIES, { sweeps });
    const states = [10, 15, 7].map((total) => `{"table":"accounts","key":"a","row":{"total":${total}}}\n`);
    // An opening of −2 overdraws at every event, so its row never exists.
    expect(result.points.map(({ measurements }) => measurements[1].digests.state)).toEqual(
      ["", ...states].map(digestOf),
    );
    const csv = comparisonCsv({ ...result, variants: [{ label: "=1+1" }, { label: "b" }] }).split("\r\n");
    expect(csv).toHaveLength(10);
    expect(csv[1]).toMatch(/^opening,-2,'=1\+1,1,5,/);
  });

  it.each([
    [{ sweeps: [{ kind: "param", name: "opening", values: ["1", "x"] }] }, /opening/],
    [{ sweeps: [{ kind: "generator", name: "amount", values: ["1", "x"] }] }, /amount/],
    [{ sweeps: [{ kind: "generator", name: "nope", values: ["1"] }] }, /No generator in use has the setting "nope"/],
    [{ sweeps: [{ kind: "setting", name: "threads", values: ["0"] }] }, /threads must be a whole number/],
    [{ sweeps: [{ kind: "setting", name: "strategy", values: ["serial"] }] }, /both varied and swept/],
    [{ sweeps: [{ kind: "input", name: "interval", values: ["-1"] }] }, /number of milliseconds/],
    [{ options: { inputs: { entries: { kind: "http" } } } }, /"entries" is live/],
  ])("refuses %j before anything runs", async (design, message) => {
    const plan = await planOf(STRATEGIES, design);
    expect(() => contestOf(plan)).toThrow(message);
  });

  it("fails if its input changes", async () => {
    const { path, options } = entriesFile();
    const append = (step) => step.includes("round") && appendFileSync(path, "9,cy,1\n");
    await expect(compare(STRATEGIES, { options }, append)).rejects.toThrow("The input changed");
  });

  it("needs a yes to write to a database that outlasts it", async () => {
    const path = join(newDir(), "real.db");
    const writer = CALLS.replace(/row: \{ twice[^]*\}\)\),/, 'sql: "INSERT INTO seen VALUES (:n)",');
    const reader = writer.replace("INSERT INTO seen VALUES (:n)", "SELECT :n");
    const real = { options: { databaseUrl: `sqlite:${path}` } };
    const attempt = async (source, design) => contestOf(await planOf([{ source: reader }, { source }], design));
    await expect(attempt(writer, real)).rejects.toThrow(WritesNotAllowed);
    expect(existsSync(path)).toBe(false);
    await attempt(reader, real);
    await attempt(writer, {});
    await attempt(writer, { ...real, allowWrites: true });
  });
});

// Each of these two starts dozens of threads or processes.
const SLOW = process.env.MILLRACE_ALL_PRESETS ? (["strategies", "schemes"] as const) : [];

it.each(["phases", "queues", "bursts", ...SLOW] as const)(
  "the preset %s runs, and its variants agree",
  async (preset) => {
    const result = await run(await presetContest({ preset, rounds: 1, scale: 0.005 }));
    expect(result.agreement.kind, result.agreement.summary).not.toBe("different");
    for (const { measurements } of result.points) {
      expect(measurements.filter(({ throughput }) => throughput.median > 0)).toHaveLength(result.variants.length);
    }
    const [first] = result.points.at(-1).measurements;
    if (preset === "phases") expect(first.batches.at(-1).transactions).toBe(result.phases[3].transactions);
    if (preset === "queues") expect(first.invocation.peakQueueDepth).toBe(first.totals.events - 1);
    if (preset === "bursts") expect(first.peakQueuedBytes.median).toBeGreaterThan(0);
  },
);
