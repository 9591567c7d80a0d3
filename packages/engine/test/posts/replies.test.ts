import { cpSync } from "node:fs";
import { join } from "node:path";
import { describeJob } from "@millrace/engine";
import { expect, test, vi } from "vitest";
import { probe } from "../invocation/support.ts";
import { compileScript } from "../query/runtime/support.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, range } from "../support/run-job.ts";
import { counters, startPosted } from "./support.ts";

test("under atsi, a slow call's event gets its reply after others have overtaken it", async () => {
  const compiled = await compile(
    jobOf(`j.stream("events", { n: t.int })
      .invoke("ask", { row: { twice: t.int }, call: ({ n }) => probe.ask(n) })
      .map({ twice: t.int }, ({ twice }) => ({ twice })).reply().output("out");`),
  );
  let release;
  const slow = new Promise((resolve) => (release = resolve));
  probe({ ask: async (n) => (n === 0 && (await slow), { twice: 2 * n }) });
  const { answers, recording } = startPosted(compiled, ["events"], { settings: { scheme: "atsi", batchSize: 2 } });
  const answered = answers(
    "events",
    range(8, (n) => ({ n })),
  );
  await vi.waitUntil(() => recording.lines.length === 7, { timeout: 30_000, interval: 2 });
  release();
  expect(await answered).toEqual(range(8, (n) => ({ twice: 2 * n })));
});

test("idempotency keys follow a renamed stream, through a crash", async () => {
  const dataDir = scratchFolder();
  const first = startPosted(await compile(jobOf(counters())), ["early", "moves"], { dataDir });
  const answer = await first.post("moves", { key: "a", by: 1 }, "k");
  await first.crash();
  const renamed = counters().replace('"moves", COLUMNS, {', '"steps", COLUMNS, { renamedFrom: "moves",');
  const { post, row } = startPosted(await compile(jobOf(renamed)), ["early", "steps"], { dataDir }, first.recording);
  expect(await post("steps", { key: "a", by: 1 }, "k")).toEqual({ ...answer, isRepeat: true });
  expect(await row("totals", "a")).toEqual({ key: "a", sum: 1 });
});

test("and a renamed table that takes posts", async () => {
  const script = (table, declared = table) =>
    compileScript(`CREATE TABLE ${declared} (at INT, id INT PRIMARY KEY, cents INT) TIMESTAMP BY at;
      CREATE QUERY out AS SELECT id, cents FROM ${table};`);
  const dataDir = scratchFolder();
  const first = startPosted(await script("prices"), ["prices"], { dataDir });
  await first.post("prices", { id: 1, cents: 5 }, "old");
  await first.post("prices", { id: 1, cents: 6 }, "new");
  await first.crash();
  const { post, row } = startPosted(
    await script("rates", "rates RENAMED FROM prices"),
    ["rates"],
    { dataDir },
    first.recording,
  );
  expect(await post("rates", { id: 1, cents: 5 }, "old")).toMatchObject({ isRepeat: true });
  expect(await row("rates", "1")).toMatchObject({ cents: 6 });
});

test("a reply is a node of the topology", async () => {
  const job = await compile(jobOf(`j.stream("in", { n: t.int }).filter((e) => e.n > 0).reply();`));
  const { nodes, edges } = describeJob(job, {}).topology;
  const kindOf = (id) => nodes.find((node) => node.id === id).kind;
  expect(edges.map(({ from, to }) => `${kindOf(from)} ${kindOf(to)}`)).toEqual(["source filter", "filter reply"]);
});

test("a posted event that is set aside has failed, for whoever sends it again", async () => {
  const compiled = await compile(
    jobOf(`const totals = j.table("totals", { key: { id: t.int }, columns: { sum: t.int.default(0) } });
      j.stream("events", { n: t.int }).transact("add", {
        access: (op) => ({ sum: op.modify(totals, () => 0, (row, { n }) => (row.sum += probe.touch(n))) }),
        output: { sum: t.int }, postprocess: (_, { values }) => values,
      }).reply();`),
  );
  const folder = scratchFolder();
  let [life, job] = [0, null];
  const start = (options?) => startPosted(compiled, ["events"], { dataDir: join(folder, `${life}`), ...options });
  // The next life starts from the directory as a death in the job's code would leave it.
  const die = () => {
    const filter = (path) => !/\.(lock|draft)$/.test(path);
    cpSync(join(folder, `${life}`), join(folder, `${++life}`), { recursive: true, filter });
    job.crash();
  };
  probe({ touch: (n) => (n === 13 && die(), n) });
  const body = [{ n: 1 }, { n: 13 }, { n: 2 }];
  await (job = start()).post("events", body, "k");
  let stuck;
  while (!stuck && life < 5) ({ stuck } = await (job = start()).run.finished.catch((error) => error));
  expect(await start({ setAside: stuck.id }).answers("events", body, "k")).toEqual([
    { sum: 1 },
    { outcome: "failed", operator: "add", cause: expect.stringContaining("set aside") },
    { sum: 3 },
  ]);
});
