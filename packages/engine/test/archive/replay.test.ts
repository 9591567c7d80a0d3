import { join } from "node:path";
import { compileJob } from "@millrace/engine";
import { expect, test } from "vitest";
import { Recording, runClean, scratchFolder } from "../support/crash-job.ts";
import { compile, jobOf, observe, range, runJob } from "../support/run-job.ts";

const writer = await compile(
  jobOf(`j.stream("sales", { tick: t.int, id: t.bigint, price: t.decimal(18, 2) }, { time: "tick" });`),
);
const reader = await compile(
  jobOf(`j.stream("old", { at: t.timestamp, ID: t.bigint, price: t.decimal(18, 3) }, { time: "at" }).output("out");`),
);
const sale = (tick, id) => ({ tick, id: 2n ** 60n + BigInt(id), price: "0.10" });
const linesOf = (sales) => sales.map(({ tick, id }) => `${tick} ${id} 0.100`);
const shown = (lines) => lines.map(({ ts, row }) => `${ts} ${row.ID} ${row.price}`);

async function archive(folder, sales) {
  const bytes = (async function* () {
    yield Buffer.from(`tick,id,price\n${sales.map((each) => Object.values(each).join()).join("\n")}`);
  })();
  await runClean(writer, {
    inputs: { sales: { kind: "bytes", bytes, label: "sales" } },
    archives: [{ stream: "sales", folder }],
  });
}

test("a range comes in time order, and a resumed run keeps to the rows that it began with", async () => {
  const [folder, dataDir] = ["archive", "data"].map((name) => join(scratchFolder(), name));
  const [first, second] = [range(20_000, (n) => sale(n >> 1, n)), [sale(1500, 7)]];
  await archive(folder, first);
  const inputs = { old: { kind: "archive", folder, fromTs: 1000, toTs: 9999 } };
  const expected = first.filter(({ tick }) => tick >= 1000 && tick < 9999);

  const recording = new Recording();
  const interrupted = recording.start(reader, {
    inputs,
    dataDir,
    onOutput: () => interrupted.abort(new Error("crash")),
  });
  await expect(interrupted.finished).rejects.toThrow("crash");
  await archive(folder, second);
  const wider = recording.start(reader, { inputs: { old: { ...inputs.old, toTs: undefined } }, dataDir });
  await expect(wider.finished).rejects.toThrow("can't resume");
  const { lines } = await recording.resultOf(recording.start(reader, { inputs, dataDir }));
  expect(shown(lines).join()).toBe(linesOf(expected).join());

  const fresh = await runClean(reader, { inputs: { old: { ...inputs.old, fromTs: 1500, toTs: 1502 } } });
  expect(shown(fresh.lines)).toEqual(
    linesOf([sale(1500, 3000), sale(1500, 3001), sale(1500, 7), sale(1501, 3002), sale(1501, 3003)]),
  );
});

test("JSON within a list comes back as it was, and no column gets the rows' numbers", async () => {
  const folder = join(scratchFolder(), "archive");
  const jobWith = (more) =>
    `j.stream("s", { at: t.timestamp, items: t.list({ extra: t.json, f: t.float }), ${more} }, { time: "at" }).output("out");`;
  const items = [{ a: [1] }, "5", 5, null].map((extra) => ({ extra, f: -0 }));
  await runJob(jobWith(""), { s: [{ at: 1, items }] }, { archives: [{ stream: "s", folder }] });
  const { outputs } = await runJob(jobWith("row: t.int.nullable"), { s: { kind: "archive", folder } });
  expect(outputs.out).toEqual([{ ts: 1, row: { at: 1, items, row: null } }]);
});

test("a stream that counts seconds gets the archive's times in seconds", async () => {
  const folder = join(scratchFolder(), "archive");
  await archive(folder, [sale(-1500, 1), sale(5001, 2)]);
  const source = `CREATE STREAM exact (id BIGINT) TIMESTAMP BY moment IN Seconds;
    CREATE STREAM whole (moment INT) TIMESTAMP BY moment IN Seconds;
    CREATE QUERY a AS SELECT * FROM exact;
    CREATE QUERY b AS SELECT * FROM whole;`;
  const input = { kind: "archive", folder };
  const compiled = await compileJob({ source, fileName: "job.cql" });
  const { outputs } = await observe(compiled, { inputs: { exact: input, whole: input } }).result;
  expect([...outputs.a, ...outputs.b].map(({ ts }) => ts)).toEqual([-1500, 5001, -2000, 5000]);
});

test("a folder that is no archive is refused", async () => {
  await expect(runClean(reader, { inputs: { old: { kind: "archive", folder: scratchFolder() } } })).rejects.toThrow(
    "is no archive",
  );
});
