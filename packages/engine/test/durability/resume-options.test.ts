import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { EVENTS, numbered, probe } from "../invocation/support.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { rowsOf, Versions } from "./versions.ts";

const until = (holds) => vi.waitUntil(holds, { timeout: 30_000, interval: 2 });

test("a log replays under the limit on operations that it was written with", async () => {
  const job = `${EVENTS}
    const cells = j.table("cells", { key: { id: t.int }, columns: { writes: t.int.default(0) } });
    events.transact("fill", {
      access: (op) => ({ all: op.each(() => [1, 2, 3], (op) => ({ writes: op.modify(cells, (_, c) => c.item, (row) => ++row.writes) })) }),
    });`;
  const versions = new Versions();
  const run = await versions.start(job, { events: numbered(2) });
  await until(() => run.totals().committed === 2);
  run.abort(new Error("crash"));
  await run.finished.catch(() => {});
  const { totals } = await versions.finish(job, { events: [{ n: 2 }] }, { maxOperations: 2 });
  expect(totals).toMatchObject({ committed: 2, aborted: 1 });
});

test("a job that has used an outside database doesn't go on with an embedded one unasked", async () => {
  const job = `${EVENTS} j.prepareDatabase("CREATE TABLE seen (n INT)");
    events.invoke("note", { sql: "INSERT INTO seen VALUES (:n)" }).output("out");`;
  const [versions, databaseUrl] = [new Versions(), `sqlite:${join(scratchFolder(), "outside.db")}`];
  await versions.suspend(job, { events: numbered(2) }, { databaseUrl });
  await expect(versions.finish(job, { events: [{ n: 2 }] })).rejects.toThrow("this run names none");
  expect((await versions.finish(job, { events: [{ n: 2 }] }, { databaseUrl })).lines).toHaveLength(3);
});

test("a call that is unanswered at a redeploy goes out under its id, from the renamed operator", async () => {
  const job = (name, options) =>
    `${EVENTS} events.invoke("${name}", { ${options}, call: ({ n }, { id }) => probe.ask(n, id) }).output("out");`;
  const asked = [];
  probe({ ask: async (n, id) => (asked.push(id) === 2 ? new Promise(() => {}) : { id, more: n }) });
  const versions = new Versions();
  await versions.suspend(job("ask", "row: { id: t.text }"), { events: numbered(3) });
  const renamed = job("query", 'renamedFrom: "ask", row: { id: t.text, more: t.int }');
  const rows = rowsOf(await versions.finish(renamed, { events: [{ n: 3 }] }), "out");
  expect(rows.map(({ id }) => id)).toEqual([0, 1, 2, 3].map((n) => asked[0].replace(/0$/, n)));
  expect(rows.map(({ more }) => more)).toEqual([undefined, 1, null, 3]);
});
