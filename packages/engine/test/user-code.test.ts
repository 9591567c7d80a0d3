import { describe, expect, test } from "vitest";
import { range, runJob } from "./support/run-job.ts";

const PARALLEL = { strategy: "signal/op/eager", threads: 2 };

/** The statement is on line 5, and runs for the second of three events. */
const jobWith = (statement) => `
  const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
  j.stream("in", { at: t.int }, { time: "at" }).transact("count", { access: (op) => ({ cell: op.modify(cells, () => 0, (row, e, c) => {
    row.value++;
    if (e.at === 1) { ${statement} }
  }) }) }).output("out");`;

describe.each([{ strategy: "serial" }, PARALLEL])("under $strategy", (settings) => {
  async function secondAborts(statement) {
    const result = await runJob(jobWith(statement), { in: range(3, (at) => ({ at })) }, { settings });
    expect(result.rows().map(({ committed }) => committed)).toEqual([true, false, true]);
    expect(result.state.cells).toEqual([{ key: [0], row: { value: 2 } }]);
    return { ...result, reason: result.rows()[1].reason };
  }

  test.each([
    ["return Date.now();", /Date\.now.*time/s],
    ["return new Date().getTime();", /new Date.*time/s],
    ["return Math.random();", /Math\.random/],
    ["return Promise.resolve(1);", /promise/i],
    ["return new Map();", /a Map/],
    ["return () => 1;", /function/],
    ["const loop = {}; loop.loop = loop; return loop;", /nested|itself/],
  ])("`%s` is an error that says what is wrong", async (statement, message) => {
    const { reason, problems, totals } = await secondAborts(statement);
    expect(reason).toMatch(message);
    expect(problems).toMatchObject([{ kind: "error", operator: "count", ts: 1, message: reason }]);
    expect(totals).toMatchObject({ errors: 1, aborted: 1, committed: 2 });
  });

  test.each(["NaN", "0.5", "2 ** 53", "null", '"1"'])(
    "writing %s to an int aborts, naming the column",
    async (value) => {
      expect((await secondAborts(`row.value = ${value}; row.value = 2;`)).reason).toContain("value");
    },
  );

  test("a throw is reported with its event and source line", async () => {
    const { problems } = await secondAborts('throw new Error("broken");');
    expect(problems).toMatchObject([{ message: "broken", event: '{"at":1}', location: { file: "job.ts", line: 5 } }]);
  });

  test("a thrown value that is no Error becomes the reason", async () => {
    expect((await secondAborts('throw "plain";')).reason).toBe("plain");
  });

  test("the first abort wins, even if it isn't returned", async () => {
    expect((await secondAborts('abort("first"); return abort("second");')).reason).toBe("first");
  });

  test("a date made from the event's time is allowed, and a cursor shows its fields", async () => {
    const statement = "return abort(JSON.stringify([new Date(c.time), { ...row }, { ...e }, row]));";
    expect((await secondAborts(statement)).reason).toBe(
      '["1970-01-01T00:00:00.001Z",{"value":2},{"at":1},{"value":2}]',
    );
  });

  test("a row or event that is returned keeps the values that it had then", async () => {
    const job = `
      const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
      j.stream("in", { at: t.int }, { time: "at" }).transact("count", {
        preprocess: (e) => e,
        access: (op) => ({
          first: op.modify(cells, () => 0, (row, e) => (row.value++, { row, events: [e] })),
          second: op.modify(cells, () => 0, (row) => ((row.value += 10), row.value > 30 ? abort("full", row) : row)),
        }),
        output: { seen: t.json },
        postprocess: (_, r) => ({ seen: r.committed ? [r.prepared, r.values.first, r.values.second] : r.data }),
      }).output("out");`;
    const result = await runJob(job, { in: range(3, (at) => ({ at })) }, { settings });
    expect(result.rows().map(({ seen }) => seen)).toEqual([
      [{ at: 0 }, { row: { value: 1 }, events: [{ at: 0 }] }, { value: 11 }],
      [{ at: 1 }, { row: { value: 12 }, events: [{ at: 1 }] }, { value: 22 }],
      { value: 33 },
    ]);
  });

  test("modify can give its own reason for a row that it can't create, until it touches the row", async () => {
    const job = `
      const stock = j.table("stock", { key: { id: t.int }, columns: { sold: t.int.default(0), free: t.int } });
      j.stream("in", { at: t.int }, { time: "at" }).transact("take", { access: (op) => ({
        left: op.modify(stock, () => 0, (row, e, c) => {
          if (e.at === 1) row.sold = 1;
          if (e.at === 2 && row.free === 0) return 0;
          if (e.at < 3 && !c.exists) return abort("unknown");
        }),
      }) }).output("out");`;
    const result = await runJob(job, { in: range(4, (at) => ({ at })) }, { settings });
    const noRow = 'stock has no row for this key, and its column "free" has no default';
    expect(result.rows().map(({ reason }) => reason)).toEqual(["unknown", noRow, noRow, noRow]);
    expect(result.state.stock).toEqual([]);
  });

  test("names that mean something to JavaScript stay names", async () => {
    const names = [
      'a"]; throw 1; //',
      "`${x}`",
      "*/",
      "line\nbreak\u2028",
      "\\",
      "constructor",
      "toString",
      "toJSON",
      "length",
      "0",
      "😀",
    ];
    const event = Object.fromEntries(names.map((name, index) => [name, index]));
    const { state, rows } = await runJob(
      `const names = ${JSON.stringify(names)};
      const columns = Object.fromEntries(names.map((name) => [name, t.int.default(100)]));
      const table = j.table("odd", { key: { [names[0] + "key"]: t.text }, columns });
      j.stream("in", columns).map(columns, (e) => ({ ...e })).transact("add", {
        access: (op) => {
          const sum = op.modify(table, () => names[0], (row, e) => (names.forEach((name) => (row[name] += e[name])), { ...row }));
          return { [names[1]]: op.using({ [names[0]]: sum }).read(table, () => "", (_, __, c) => c[names[0]]) };
        },
        output: columns,
        postprocess: (_, r) => r.values[names[1]],
      }).output("out");`,
      { in: [event] },
      { settings },
    );
    const sums = names.map((name, index) => [name, 100 + index]).sort();
    expect(rows().map((row) => Object.entries(row).sort())).toEqual([sums]);
    expect(state.odd.map(({ key, row }) => [key, Object.entries(row).sort()])).toEqual([[[names[0]], sums]]);
  });
});

test("a throw that only a withdrawn value caused is not reported", async () => {
  const result = await runJob(
    `const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
    j.stream("in", { at: t.int }, { time: "at" }).transact("try", { access: (op) => {
      const value = op.modify(cells, () => 0, (row) => { if (row.value > 0) throw new Error("speculative"); return ++row.value; });
      return { value, check: op.using({ value }).read(cells, () => 1, (_, e) => (e.at === 0 ? abort("no") : 0)) };
    } }).output("out");`,
    { in: [{ at: 0 }, { at: 1 }] },
    { settings: { strategy: "bfs/op/lazy", threads: 2 } },
  );
  expect(result.rows().map(({ reason }) => reason)).toEqual(["no", null]);
  expect(result.sum("revoked")).toBe(1);
  expect(result.problems).toEqual([]);
});

test("a throw or a misfit outside a transaction costs that event's output, and the commit stands", async () => {
  const { rows, problems, state } = await runJob(
    `const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
    const unless = (e, at) => { if (e.at === at) throw new Error("at " + at); return { at: e.at }; };
    j.stream("in", { at: t.int }, { time: "at" })
      .map({ at: t.int }, (e) => (e.at === 4 ? { at: 0.5 } : unless(e, 0)))
      .flatMap({ at: t.int }, function* (e) { yield { at: e.at }; unless(e, 1); })
      .transact("count", { access: (op) => ({ n: op.modify(cells, () => 0, (row) => ++row.value) }),
        output: { at: t.int }, postprocess: (e) => unless(e, 2) })
      .output("out");`,
    { in: range(5, (at) => ({ at })) },
  );
  expect(rows()).toEqual([{ at: 3 }]);
  expect(state.cells[0].row.value).toBe(2);
  expect(problems.map(({ ts }) => ts).sort()).toEqual([0, 1, 2, 4]);
  expect(problems.find(({ ts }) => ts === 2).location.line).toBe(3);
});

test("each transaction has an id of its own, the same under all settings", async () => {
  const body = `
    const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
    const source = j.stream("in", { at: t.int }, { time: "at" });
    const events = source.flatMap({ at: t.int }, (e) => [{ ...e }, { ...e }]).union(source);
    const named = (name) => events.transact(name, { access: (op) => ({ id: op.read(cells, () => 0, (_, __, c) => c.id) }),
      output: { id: t.text }, postprocess: (_, r) => ({ id: r.values.id }) });
    named("a").union(named("b")).output("out");`;
  const inputs = { in: range(20, (index) => ({ at: index >> 2 })) };
  const serial = (await runJob(body, inputs)).rows();
  expect(new Set(serial.map(({ id }) => id)).size).toBe(20 * 3 * 2);
  expect((await runJob(body, inputs, { settings: { ...PARALLEL, batchSize: 5 } })).rows()).toEqual(serial);
});
