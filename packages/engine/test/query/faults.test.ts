// Results that other engines have got wrong, from a file to the printed lines.
import { expect, test } from "vitest";
import { range } from "../support/run-job.ts";
import { runCql } from "./oracle/run-cql.ts";

/** Runs a query over the stream S, whose records are given as lines of CSV that start with their time. */
function over(columns, query, records, options) {
  const header = ["ts", ...columns.split(", ").map((column) => column.split(" ")[0])];
  const source = `CREATE STREAM S (${columns}) TIMESTAMP BY ts; ${query}`;
  return runCql(source, { S: [header, ...records].join("\n") }, options);
}

const oneATick = (...values) => values.map((value, ts) => `${ts},${value}`);
const results = ({ lines }) => lines.map(({ row }) => row.v);

test("a sum forgets a huge value without losing a small one", async () => {
  const query = "Select Rstream(Sum(x) As v) From S [Partition By k Rows 1]";
  expect(results(await over("k INT, x DOUBLE", query, oneATick("1,1e16", "2,1.0", "1,0.0")))).toEqual([1e16, 1e16, 1]);
});

test("the standard deviation of equal values is exactly 0", async () => {
  const ran = await over("x DOUBLE", "Select Rstream(Stddev(x) As v) From S [Rows 3]", oneATick(1, 2, 3, 3, 3, 3));
  expect(results(ran)).toEqual([null, expect.closeTo(Math.SQRT1_2, 14), 1, expect.closeTo(3 ** -0.5, 14), 0, 0]);
});

test("an average recovers once NaN has left", async () => {
  const ran = await over("x DOUBLE", "Select Rstream(Avg(x) As v) From S [Rows 2]", oneATick(1, "NaN", 2, 4));
  expect(results(ran)).toEqual([1, "NaN", "NaN", 3]);
});

test("a sum over nothing but NULL is NULL", async () => {
  const ran = await over("x INT", "Select Rstream(Sum(x) As v) From S [Range 1] Every 1", oneATick(5, "", ""));
  expect(results(ran)).toEqual([5, 5, null]);
});

test.each(["Select 10 / x As v From S", "Select Istream(10 / x As v) From S [Now]"])(
  "a division by zero costs one row, and is reported once: %s",
  async (query) => {
    const ran = await over("x INT", query, oneATick(1, 0, 2));
    expect(results(ran)).toEqual([10, 5]);
    expect(ran.problems).toMatchObject([{ kind: "error", ts: 1, message: expect.stringMatching(/by zero/i) }]);
    expect(ran.totals.errors).toBe(1);
  },
);

test("state returns to empty when a million keys have expired", async () => {
  const query = `Select Rstream(Count(m) As v)
    From (Select k, Max(k) As m From S [Range 9] Group By k) G Every 10`;
  const records = [...range(1_000_000, (k) => `${1 + Math.floor(k / 100_000)},${k}`), "20,"];
  const sizes = [];
  const onQueries = ({ synopsisBytes }) => sizes.push(synopsisBytes);
  const ran = await over("k INT", query, records, { onQueries });
  expect(results(ran)).toEqual([1_000_000, 0]);
  expect(Math.max(...sizes)).toBeGreaterThan(8_000_000);
  expect(sizes.at(-1)).toBeLessThan(100_000);
});

test.each(["Select id As v From S", "Select Istream(Max(id) As v) From S", "Select Istream(Sum(id) As v) From S"])(
  "a BIGINT keeps its digits: %s",
  async (query) => {
    const { text } = await over("id BIGINT", query, oneATick("21400000008726127"));
    expect(text).toBe('{"stream":"query1","ts":0,"row":{"v":21400000008726127}}\n');
  },
);

test.each([
  ["an ordinary day", "2024-01-09", "2024-01-10", "2024-01-11", "2024-01-12", "-05:00", "-05:00"],
  ["a day of 23 hours", "2024-03-09", "2024-03-10", "2024-03-11", "2024-03-12", "-05:00", "-04:00"],
  ["a day of 25 hours", "2024-11-02", "2024-11-03", "2024-11-04", "2024-11-05", "-04:00", "-05:00"],
])("a daily window in New York parts 23:30 from 00:30 around %s", async (_, eve, day, next, end, before, after) => {
  const times = [`${eve}T23:30${before}`, `${day}T00:30${before}`, `${day}T23:30${after}`, `${next}T00:30${after}`];
  const window = "[Range 1 Day Slide 1 Day Time Zone 'America/New_York']";
  const records = times.map((time, index) => `${time},${10 ** index}`);
  const { lines } = await over("x INT", `Select Rstream(Sum(x) As v) From S ${window} Having Count(*) > 0`, records);
  expect(lines.map(({ ts, row }) => [ts, row.v])).toEqual([
    [Date.parse(`${day}T00:00${before}`), 1],
    [Date.parse(`${next}T00:00${after}`), 110],
    [Date.parse(`${end}T00:00${after}`), 1000],
  ]);
});

// A matcher that backtracks would try 2^5000 ways to split the As.
test.each([
  ["no B comes", "c", []],
  ["B comes last", "b", [5000]],
])("the pattern (A+)+ B ends when %s", async (_, last, expected) => {
  const query = `Select v From S Match_Recognize (
    Measures Count(A.kind) As v Pattern ((A+)+ B) Define A As kind = 'a', B As kind = 'b')`;
  expect(results(await over("kind TEXT", query, oneATick(...Array(5000).fill("a"), last)))).toEqual(expected);
});
