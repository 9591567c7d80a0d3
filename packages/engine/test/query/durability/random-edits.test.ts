import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { runClean } from "../../support/crash-job.ts";
import { range } from "../../support/run-job.ts";
import { randomCase } from "../oracle/cases.ts";
import { csvOf } from "../oracle/compare.ts";
import { FIXED_TABLE, SOURCES } from "../oracle/sources.ts";
import { compileScript, eventually } from "../runtime/support.ts";
import { filesOf, liveJob, settingsOf } from "./support.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 5);
const SEEDS = range(RUNS, (at) => Number(process.env.MILLRACE_SEED ?? 1) + at);
const TIMED = SOURCES.filter(({ timed }) => timed);

function liveInputs(textOf, ends) {
  const inputs = TIMED.map((source) => {
    const bytes = new PassThrough();
    bytes[ends ? "end" : "write"](textOf(source));
    return [source.name, { kind: "bytes", bytes, label: source.name }];
  });
  return Object.fromEntries(inputs);
}

test("random queries go on as if nothing had happened when every source gains a first column", async () => {
  const effects = [];
  for (const seed of SEEDS) {
    const { job: random, inputs: records } = randomCase(seed);
    const files = filesOf(Object.fromEntries(SOURCES.map((each) => [each.name, csvOf(each, records[each.name])])));
    const times = TIMED.flatMap(({ name }) => records[name].map(({ ts }) => ts)).sort((a, b) => a - b);
    const cut = times[times.length >> 1];
    const part = ({ name }, isEarly) => records[name].filter(({ ts }) => ts < cut === isEarly);
    const Fixed = files[FIXED_TABLE.name];

    const job = liveJob([]);
    const early = liveInputs((source) => csvOf(source, part(source, true)), false);
    await job.start(random.source, { inputs: { Fixed, ...early }, settings: settingsOf(seed, 0) });
    await eventually(() => expect(job.run.totals().events).toBe(times.indexOf(cut)));
    const widened = (source) => ({ ...source, columns: [{ name: "extra" }, ...source.columns] });
    const late = liveInputs((source) => csvOf(widened(source), part(source, false)), true);
    const edited = `${random.source.replace(/CREATE (STREAM|TABLE) \w+ \(/g, "$&extra TEXT, ")}
      CREATE QUERY newcomer AS Select Istream(extra) From A [Range 2];`;
    await job.deploy(edited, { inputs: { Fixed, ...late }, settings: settingsOf(seed, 1) });
    await job.run.finished;

    const { lines } = await runClean(await compileScript(random.source), { inputs: files });
    const kept = (all) => all.filter(({ output }) => job.effects[output] === "kept");
    expect(kept(job.recording.lines), `Seed ${seed}\n${random.source}`).toEqual(kept(lines));
    effects.push(...random.outputs.map(({ table }) => job.effects[table]));
  }
  // The others read every column, as with a star.
  expect(effects.filter((effect) => effect === "kept").length).toBeGreaterThan(0.6 * effects.length);
}, 600_000);
