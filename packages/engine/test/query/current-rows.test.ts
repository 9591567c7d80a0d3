import { compileJob, recordAt, startRun } from "@millrace/engine";
import { expect, test } from "vitest";

const events = Array.from({ length: 600 }, (_, n) => ({ ts: n >> 2, k: (n * n) % 23, v: n % 7 === 0 ? null : n % 11 }));

test.each([
  "Select k, Count(*) As n, Sum(v) As total, Max(Concat('v', v)) As text From S [Range 3] Group By k",
  "Select Sum(v) + 1 As total, k From S [Range 3] Group By k Having Count(*) > 1",
  "Select Count(*) As n From S [Range 3] Group By k",
  "Select Count(*) As n, Avg(v) As mean From S [Rows 5]",
])("the current rows are what the changes add up to: %s", async (query) => {
  const source = `CREATE STREAM S (ts INT, k INT, v INT) TIMESTAMP BY ts; CREATE QUERY q AS ${query}`;
  const held = [];
  const run = startRun(await compileJob({ source, fileName: "job.cql" }), {
    inputs: { S: { kind: "events", events: [events] } },
    settings: { threads: 1, batchSize: 50 },
    onOutput(slices) {
      for (const { fields, rows, from, to } of slices) {
        for (let at = from; at < to; at++) {
          const row = JSON.stringify(recordAt(fields, rows, at));
          if (rows.diff[at] > 0) held.push(row);
          else held.splice(held.indexOf(row), 1);
        }
      }
    },
  });
  await run.finished;
  const { fields, rows } = run.queries.contents("q");
  const current = Array.from({ length: rows.length }, (_, at) => JSON.stringify(recordAt(fields, rows, at)));
  expect(held.length).toBeGreaterThan(0);
  expect(current.sort()).toEqual(held.sort());
});
