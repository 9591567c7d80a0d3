import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describeAbort, explain, makeTestCase, previewJob, runTestCase, startRun } from "@millrace/engine";
import { describe, expect, test } from "vitest";
import { Versions } from "../durability/versions.ts";
import { scratchFolder } from "../support/crash-job.ts";
import { eventsInput, observe, range } from "../support/run-job.ts";
import { ADD, COUNTER, partitioned, STREAM, TABLE } from "./jobs.ts";
import { kafkaPartition } from "./kafka-partition.ts";

const place = (key) => kafkaPartition(key, 4);
const OWN = place(0);
const [NEAR, FAR] = [true, false].map((isOwn) => range(50, (k) => k + 1).find((k) => (place(k) === OWN) === isOwn));
const settings = { strategy: "serial", threads: 1 };
const run = async (body, inputs, options) => observe(await partitioned(body), { inputs, settings, ...options }).result;
const keysOf = (rows) => rows.map(({ key }) => key[0]);

describe("a run of one partition", () => {
  test("rejects another's event, whose time makes none of its own late", async () => {
    const s = [
      { at: 1, k: 0, to: 0 },
      { at: 9, k: FAR, to: FAR },
      { at: 2, k: NEAR, to: NEAR },
    ];
    const { problems, totals, state } = await run(COUNTER, { s }, { partition: OWN });
    const cause = `it belongs to partition ${place(FAR)}, and came to partition ${OWN}`;
    expect(problems).toMatchObject([{ kind: "rejected", input: "s", line: 2, field: "k", cause }]);
    expect(totals).toMatchObject({ events: 2, rejected: 1, late: 0 });
    expect(keysOf(state.sums)).toEqual([0, NEAR]);
  });

  test("loads its own rows of a partitioned table, and all of any other", async () => {
    const rows = range(20, (k) => ({ k, n: k }));
    const body = `${COUNTER} j.table("rates", { key: { k: t.int }, columns: { n: t.int } });`;
    const { state, problems } = await run(body, { s: [], sums: rows, rates: rows }, { partition: OWN });
    expect(keysOf(state.sums)).toEqual(range(20, (k) => k).filter((k) => place(k) === OWN));
    expect([state.rates.length, problems]).toEqual([20, []]);
  });

  test.each(["generator", "file"])("lets rows expire up to the last event of a %s, whoever's it is", async (kind) => {
    const events = [
      { at: 1, k: 0, to: 5 },
      { at: 2, k: NEAR, to: 50 },
      { at: 9, k: FAR, to: 50 },
    ];
    const path = join(scratchFolder(), "s.json");
    writeFileSync(path, JSON.stringify(events));
    const body = `${STREAM} s.generator("some", { events: 3 }, (draw) => ${JSON.stringify(events)}[draw.index]);
      const holds = j.table("holds", { key: { k: t.int }, columns: { until: t.int }, expires: "until", partitionBy: "k" });
      s.transact("hold", { access: (op) => void op.write(holds, (e) => e.k, (e) => ({ until: e.to })) });`;
    const { state, totals } = await run(body, { s: kind === "file" ? { kind, path } : { kind } }, { partition: OWN });
    expect(keysOf(state.holds)).toEqual([NEAR]);
    expect(totals).toMatchObject({ events: 2, rejected: kind === "file" ? 1 : 0 });
  });

  test("must be one that the job has", async () => {
    await expect(run(COUNTER, { s: [] }, { partition: 4 })).rejects.toThrow("has the partitions 0 to 3, and 4 is none");
    const plain = await partitioned("", "");
    expect(() => startRun(plain, { partition: 0 })).toThrow('The job "test" has no partitions');
  });
});

describe("derived rows", () => {
  const s = [NEAR, FAR].map((to, at) => ({ at, k: 0, to }));
  const ROW = "{ k: t.int, to: t.int }";

  test.each([
    `flatMap(${ROW}, function* (e) { yield { k: e.to, to: e.to }; })`,
    `transact("first", { access: () => {}, output: ${ROW}, postprocess: (e) => ({ k: e.to, to: e.to }) })`,
  ])("%s can't move a row on its way to a transaction, but can on its way out", async (step) => {
    const { problems, state } = await run(`${STREAM} ${TABLE}\ns.${step}.${ADD};`, { s });
    const message = `The row's "k" is in partition ${place(FAR)}, but its event is in partition ${OWN}: a row can't move to another partition`;
    expect(problems).toMatchObject([{ kind: "error", message, location: { line: 3 } }]);
    expect(keysOf(state.sums)).toEqual([NEAR]);
    expect((await run(`${STREAM} s.${step}.output("out");`, { s })).rows()).toHaveLength(2);
  });

  test.each([
    "map({ id: t.text }, (_, c) => ({ id: c.id }))",
    'transact("id", { preprocess: (_, c) => c.id, access: () => {} })',
  ])("%s has no context.id", async (step) => {
    const { problems } = await run(`${STREAM} s.${step}.output("out");`, { s: s.slice(1) });
    expect(problems).toMatchObject([{ message: expect.stringContaining("A partitioned job has no context.id") }]);
  });

  test("a job can ask for a value's partition", async () => {
    const { rows } = await run(`${STREAM} s.map({ p: t.int }, (e) => ({ p: partitionOf(e.to, 4) })).output("out");`, {
      s,
    });
    expect(rows()).toEqual([{ p: OWN }, { p: place(FAR) }]);
  });
});

describe("a crossing aborts", () => {
  const s = [NEAR, FAR].map((to, at) => ({ at, k: 0, to }));
  const reason = "crosses partitions: sums";

  test("in the preview", async () => {
    const compiled = await partitioned(
      `${COUNTER} s.generator("some", { events: 2 }, (draw) => ${JSON.stringify(s)}[draw.index]);`,
    );
    const { parts } = await previewJob(compiled, { timeLimitMs: 60_000 });
    const { rows } = parts.find(({ kind }) => kind === "output");
    expect(rows.map(({ cells }) => cells.includes(reason))).toEqual([false, true]);
  });

  test("in Why? and in a test case", async () => {
    const compiled = await partitioned(COUNTER);
    const aborts = [];
    const started = startRun(compiled, {
      inputs: { s: eventsInput(s) },
      settings,
      retainBytes: 2 ** 20,
      abortsWanted: () => 10,
      onTransacted: (batch) => aborts.push(...range(batch.aborts.length, (at) => describeAbort(batch, at))),
    });
    await started.finished;
    expect(aborts).toMatchObject([{ failed: "n", reason, isError: false }]);
    const [{ id, ts, batch }] = aborts;
    const readBatch = async (wanted) => started.retained.serialize(wanted);
    const why = await explain(compiled, {}, { id, ts, batch }, { readBatch, replay: "it is live" });
    expect(why.transaction).toMatchObject({
      committed: false,
      reason,
      operations: [{ table: "sums", state: "failed" }],
    });

    const made = makeTestCase(compiled, {}, await readBatch(batch), "crossing");
    expect(made.expected.transactions.at(-1)).toMatchObject({ outcome: "aborted", reason });
    expect(runTestCase(compiled, made).passed).toBe(true);
    expect(runTestCase(await partitioned(COUNTER, "partitions: 1"), made).passed).toBe(false);
  });
});

describe("a data directory", () => {
  const s = [{ at: 1, k: 0, to: 0 }];

  test("resumes its own partition and no other", async () => {
    const [versions, compiled] = [new Versions(), await partitioned(COUNTER)];
    await versions.suspend(compiled, { s }, { partition: OWN, settings });
    for (const partition of [place(FAR), undefined]) {
      await expect(versions.finish(compiled, { s: [] }, { partition, settings })).rejects.toThrow(
        `holds the state of partition ${OWN}, and this run is of`,
      );
    }
    const { totals } = await versions.finish(compiled, { s: [{ ...s[0], at: 2 }] }, { partition: OWN, settings });
    expect(totals.committed).toBe(2);
  });

  test("refuses another count or column, and follows a rename", async () => {
    const versions = new Versions();
    await versions.suspend(await partitioned(COUNTER), { s }, { partition: OWN, settings });
    const refusals = async (body, options) =>
      (await versions.preview(await partitioned(body, options))).filter((line) => line.startsWith("refused"));
    expect(await refusals(COUNTER, "partitions: 8")).toEqual([expect.stringContaining("can't go from 4 to 8")]);
    expect(await refusals(COUNTER.replace('partitionBy: "k"', 'partitionBy: "to"'))).toEqual([
      expect.stringContaining("stream s: its partitionBy can't go from k to to"),
    ]);
    expect(await refusals(`${STREAM} ${TABLE.replace(', partitionBy: "k"', "")}`)).toEqual([
      expect.stringContaining("table sums: its partitionBy can't go from k to none"),
    ]);
    const renamed = COUNTER.replaceAll("k: t.int", 'key: t.int.renamedFrom("k")').replaceAll('By: "k"', 'By: "key"');
    expect(await refusals(renamed)).toEqual([]);
    await expect(
      versions.finish(await partitioned(COUNTER, "partitions: 8"), { s: [] }, { partition: OWN, settings }),
    ).rejects.toThrow("can't go from 4 to 8");
  });
});
