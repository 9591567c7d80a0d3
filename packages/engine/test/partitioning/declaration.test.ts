import { describeJob } from "@millrace/engine";
import { expect, test } from "vitest";
import { ADD, COUNTER, partitioned, STREAM, TABLE } from "./jobs.ts";

const describe = async (body, options) => describeJob(await partitioned(body, options));
const WHOLE = `const sums = j.table("sums", { key: { k: t.int }, columns: { n: t.int.default(0) } });`;

test("the description has the count and the columns", async () => {
  const rates = `j.table("rates", { key: { k: t.int }, columns: {} });`;
  const { partitions, streams, tables } = await describe(`${COUNTER} ${rates}`);
  expect([partitions, ...[...streams, ...tables].map(({ partitionBy }) => partitionBy)]).toEqual([
    4,
    "k",
    "k",
    undefined,
  ]);
  expect(JSON.stringify(await describe(rates, ""))).not.toContain("partition");
});

test.each(["0", "1025", "2.5", '"8"'])("%s is no count of partitions", async (count) => {
  await expect(describe("", `partitions: ${count}`)).rejects.toThrow(
    "partitions must be a whole number from 1 to 1024",
  );
});

test("partitionBy needs a count", async () => {
  await expect(describe(STREAM, "")).rejects.toThrow("partitionBy needs a count of partitions");
});

test.each([
  [`j.stream("u", { at: t.int }, { time: "at" })`, 'the stream "u" needs partitionBy'],
  [`j.stream("u", { k: t.int }, { partitionBy: "k" })`, 'the stream "u" needs time'],
  [`j.stream("u", { k: t.int }, { partitionBy: "x" })`, 'must name a column, and "x" is none'],
  [`j.stream("u", { k: t.int.nullable }, { partitionBy: "k" })`, 'The partition column "k" is int?'],
  [`j.stream("u", { k: t.float }, { partitionBy: "k" })`, 'The partition column "k" is float'],
  [`j.table("u", { key: { k: t.int }, columns: { n: t.int }, partitionBy: "n" })`, "must name a key field"],
  [`j.table("u", { key: { k: t.int }, columns: { n: t.int }, expires: "n" })`, 'The rows of "u" expire'],
  [`j.ticks("1s")`, "a tick belongs to no partition"],
  [`j.prepareDatabase("CREATE TABLE u (n INT)")`, "every partition would"],
  [`${WHOLE} s.${ADD}`, '"add" writes the table "sums", which has no partitionBy'],
  [
    `${TABLE} s.map({ to: t.int }, (e) => e).filter(() => true).${ADD}`,
    `the map on line 3 doesn't keep the partition column "k"`,
  ],
  [`${TABLE} s.transact("first", { access: () => {} }).${ADD}`, `"first" on line 3 doesn't keep`],
  [
    `${TABLE} s.union(j.stream("u", { at: t.int, k: t.int, to: t.int }, { time: "at", partitionBy: "to" })).${ADD}`,
    'joins streams that are partitioned by "k" and by "to"',
  ],
  [`${TABLE} j.query("q", { k: t.int, to: t.int }, "Select * From s").${ADD}`, 'the rows of the query "q" have none'],
])("%s is refused at its line", async (line, message) => {
  const error = await describe(`${STREAM}\n${line}`).catch((thrown) => thrown);
  expect(error.diagnostics).toMatchObject([{ message: expect.stringContaining(message), location: { line: 3 } }]);
});
