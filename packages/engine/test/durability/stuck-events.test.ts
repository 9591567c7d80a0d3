import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Recording, runClean, scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, range } from "../support/run-job.ts";

const BAD = 37;
const events = range(60, (n) => ({ n }));
const counting = (modify, more = "") => `.transact("count", {
  access: (op) => ({ total: op.modify(totals, () => 0, (row, { n }) => ${modify}) }),
  output: { n: t.int, total: t.int.nullable },
  postprocess: ({ n }, outcome) => ({ n, total: outcome.committed ? outcome.values.total : null }), ${more} })`;
const PLACES = {
  map: ["map", "events.map({ n: t.int }, ({ n }) => ({ n: touch(n) }))"],
  "a transaction": ["count", `events${counting("(row.total += touch(n))")}`],
  "a dedupe key": ["count", `events.dedupe(({ n }) => touch(n), 5)${counting("(row.total += n)")}`],
  "an expiry": [
    "count",
    `const timers = j.table("timers", { key: { n: t.int }, columns: { due: t.int }, expires: "due" });
    events.transact("arm", { access: (op) => ({ timer: op.write(timers, ({ n }) => n, ({ n }) => ({ due: n + 1 })) }) });
    timers.expired${counting("(row.total += touch(n))")}`,
  ],
  "an async function": [
    "ask",
    'events.invoke("ask", { row: { m: t.int }, call: async ({ n }) => ({ m: touch(n) }) }).filter(({ error }) => error === null)',
  ],
};

/**
 * A run "dies" when its code touches the bad event: the data directory is copied as it is at that moment, and the
 * next run starts from the copy.
 */
async function jobThatDies(body) {
  const compiled = await compile(
    jobOf(`const events = j.stream("events", { n: t.int }, { time: "n" });
      const totals = j.table("totals", { key: { id: t.int }, columns: { total: t.int.default(0) } });
      const touch = (n) => globalThis.touch(n);
      ${body}.output("out");`),
  );
  onTestFinished(() => void delete globalThis.touch);
  const [folder, recording] = [scratchFolder(), new Recording()];
  let life = 0;
  async function live({ isFatal = (n) => n === BAD, ...options } = {}) {
    const dataDir = join(folder, String(life));
    const batchSizes = [];
    let hasDied = false;
    globalThis.touch = (n) => {
      if (hasDied || !isFatal(n)) return n;
      hasDied = true;
      cpSync(dataDir, join(folder, String(++life)), {
        recursive: true,
        filter: (path) => !/\.(lock|draft)$/.test(path),
      });
      run.abort(new Error("died"));
      return n;
    };
    const run = recording.start(compiled, {
      inputs: { events },
      chunk: 30,
      settings: { strategy: "bfs/op/lazy" },
      onBatch: ({ transactions, strategy }) => batchSizes.push(`${transactions} ${strategy}`),
      dataDir,
      ...options,
    });
    const ending = await recording.resultOf(run).catch((error) => error);
    return { ending: hasDied ? "died" : ending, batchSizes };
  }
  return { compiled, live };
}

test.for(Object.keys(PLACES))("an event that keeps killing %s is named, and can be set aside", async (place) => {
  const [operator, body] = PLACES[place];
  const { compiled, live } = await jobThatDies(body);
  let ending = "died";
  for (let lives = 0; ending === "died" && lives < 4; lives++) ({ ending } = await live());
  expect(ending).toMatchObject({ name: "StuckEventError", stuck: { operator } });
  expect(JSON.parse(ending.stuck.event)).toMatchObject({ n: BAD });
  expect(ending.message).toContain(`--set-aside ${ending.stuck.id}`);
  expect((await live({ setAside: "1-abc" })).ending.message).toContain(`the job stopped at ${ending.stuck.id}`);

  // The decision holds in a later replay that isn't told of it.
  expect((await live({ setAside: ending.stuck.id, isFatal: (n) => n === BAD || n === 50 })).ending).toBe("died");
  const { lines, problems } = (await live()).ending;
  globalThis.touch = (n) => n;
  const without = await runClean(compiled, { inputs: { events: events.filter(({ n }) => n !== BAD) } });
  expect(lines).toEqual(without.lines);
  expect(problems.map((text) => JSON.parse(text))).toMatchObject([
    { kind: "error", operator, message: "the event was set aside", event: ending.stuck.event },
  ]);
});

test("the batch that a job died in runs serially, and the job goes on if that helps", async () => {
  const { compiled, live } = await jobThatDies(PLACES["a transaction"][1]);
  expect((await live()).ending).toBe("died");
  const { ending, batchSizes } = await live({ isFatal: () => false });
  expect(batchSizes.filter((size) => size === "1 serial").length).toBeGreaterThan(20);
  expect(ending).toEqual(await runClean(compiled, { inputs: { events } }));
});

test("a named event gets another try, after which it can no longer be set aside", async () => {
  const { live } = await jobThatDies(PLACES.map[1]);
  let ending = "died";
  while (ending === "died") ({ ending } = await live());
  expect((await live({ isFatal: () => false })).ending.lines).toHaveLength(events.length);
  expect((await live({ setAside: ending.stuck.id })).ending.message).toContain("hasn't stopped at any event");
});
