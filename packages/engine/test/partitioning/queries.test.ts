import { describeJob } from "@millrace/engine";
import fc from "fast-check";
import { expect, test } from "vitest";
import { observe, range } from "../support/run-job.ts";
import { kafkaPartition } from "./kafka-partition.ts";
import { ADD, partitioned, STREAM, TABLE } from "./jobs.ts";

const jobWith = (text, columns = "k: t.int, n: t.int.nullable") =>
  partitioned(`${STREAM} ${TABLE} s.${ADD};
    j.table("rates", { key: { id: t.int }, columns: { rate: t.int } });
    j.stream("u", { at: t.int, who: t.bigint, n: t.int }, { time: "at", partitionBy: "who" });
    j.query("q", { ${columns} }, ${JSON.stringify(text)}).output("out");`);

const KEYS = 8;
const drawn = fc.sample(fc.tuple(fc.nat(KEYS - 1), fc.nat(KEYS - 1)), { seed: 1, numRuns: 200, unbiased: true });
// Each key has an event at the last instant, so that all partitions' clocks end at the same time.
const S = [...drawn.map(([k, to], at) => ({ at, k, to })), ...range(KEYS, (k) => ({ at: 300, k, to: k }))];
const U = drawn.map(([n, who], at) => ({ at, who: BigInt(who), n }));

async function linesOf(compiled, partition) {
  const own = (events, column) => events.filter((e) => [undefined, kafkaPartition(e[column], 4)].includes(partition));
  const inputs = { s: own(S, "k"), u: own(U, "who"), rates: range(4, (id) => ({ id, rate: 10 * id })) };
  const { outputs, problems } = await observe(compiled, { inputs, partition, settings: { threads: 1 } }).result;
  expect(problems).toEqual([]);
  return (outputs.out ?? []).map(({ ts, row }) => `${ts} ${row.k} ${row.n}`);
}

test.each([
  `Select s."to" As k, at As n From s Where k > 2`,
  "Select Istream(k, Count(*) As n) From s [Range 20 Milliseconds] Group By k",
  "Select Rstream(k, Count(*) As n) From s [Range 20 Milliseconds Slide 10 Milliseconds] Group By k",
  `Select Dstream(k, Sum(s."to") As n) From s [Partition By k Rows 3] Group By k`,
  "Select Istream(s.k, u.n) From s [Range 5 Milliseconds] Join u [Range 5 Milliseconds] On s.k = u.who",
  `Select Istream(s.k, rates.rate As n) From s [Now] Left Join rates On rates.id = s."to"`,
  "Select Istream(k, n) From sums",
  "Select Istream(k, at As n) From s [Now] Where Not Exists (Select * From u [Range 9 Milliseconds] Where u.who = s.k)",
  `Select k, n From s Match_Recognize (Partition By k Measures B.at As n Pattern (A B) Define B As B."to" > A."to")`,
])("%s gives the same rows whole and in partitions", async (text) => {
  const compiled = await jobWith(text);
  const whole = await linesOf(compiled);
  const parts = [];
  for (let partition = 0; partition < 4; partition++) parts.push(...(await linesOf(compiled, partition)));
  expect(whole.length).toBeGreaterThan(10);
  expect(parts.sort()).toEqual(whole.sort());
});

test.each([
  ["Select Istream(1 As k, Count(*) As n) From s [Range 1 Second]", "needs to be grouped by the partition column"],
  ["Select Istream(k + 1 As k, Count(*) As n) From s [Now] Group By k + 1", "needs to be grouped by"],
  ["Select Istream(k, at As n) From s [Rows 3]", "a Rows or Session window needs Partition By"],
  ["Select Istream(k, n) From sums Order By n Limit 3", "a Limit or a rank needs Partition By"],
  ["Select Istream(s.k, u.n) From s [Now] Join u [Now] On s.k = u.n", "partition columns of both sides"],
  ["Select Istream(id As k, s.at As n) From rates Left Join s [Now] On id = s.k", "the unmatched rows of a table"],
  ["Select Istream(id As k, rate As n) From rates", "it reads only tables without partitionBy"],
  ["Select Istream(at As k, at As n) From s [Range 1 Second]", "select the partition column too"],
  ["Select Rstream(k, at As n) From s [Range 1 Second]", "Rstream would report when any partition has an event"],
  ["Select k, n From sums Except Select n As k, k As n From sums", "in the same place on both sides"],
  [
    "Select k, n From s Match_Recognize (Measures A.k As k, A.at As n Pattern (A A) Define A As true)",
    "Match_Recognize needs",
  ],
])("%s is refused", async (text, cause) => {
  const compiled = await jobWith(text, "k: t.int.nullable, n: t.int.nullable");
  const error = await Promise.resolve(compiled)
    .then(describeJob)
    .catch((thrown) => thrown);
  expect(error.diagnostics).toMatchObject([{ message: expect.stringContaining(cause), location: { line: 5 } }]);
});

test("a result that a query groups can't move to another partition", async () => {
  const compiled = await partitioned(`${STREAM}
    s.transact("pass", { access: () => {}, output: { k: t.int }, postprocess: (e) => ({ k: e.to }) });
    j.query("q", { k: t.int, n: t.int }, "Select Istream(k, Count(*) As n) From pass Group By k").output("out");`);
  const { rows, problems } = await observe(compiled, { inputs: { s: S }, settings: { threads: 1 } }).result;
  const moved = S.filter(({ k, to }) => kafkaPartition(k, 4) !== kafkaPartition(to, 4));
  expect([problems.length, rows().length]).toEqual([moved.length, S.length - moved.length]);
});
