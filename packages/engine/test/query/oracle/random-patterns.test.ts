import { expect, test } from "vitest";
import { range } from "../../support/run-job.ts";
import { seededChoices } from "./choices.ts";
import { randomPattern } from "./pattern-model.ts";
import { runCql } from "./run-cql.ts";

const RUNS = Number(process.env.MILLRACE_PROPERTY_RUNS ?? 100);
const SEED = Number(process.env.MILLRACE_SEED ?? 1);
const KEYS = [1, 2];

function randomRows(choose) {
  let ts = 0;
  const rows = range(18, () => ({ k: choose.pick(KEYS), v: choose.between(1, 4) }));
  const ended = [...rows, ...KEYS.map((k) => ({ k, v: 0 }))];
  return ended.map(({ k, v }, id) => ({ ts: (ts += choose.pick([0, 0, 1, 1, 3])), k, id, v }));
}

test("random patterns match what backtracking finds", { timeout: 120_000 + RUNS * 1000 }, async () => {
  let withMatches = 0;
  for (let seed = SEED; seed < SEED + RUNS; seed++) {
    const choose = seededChoices(seed);
    const [pattern, rows] = [randomPattern(choose), randomRows(choose)];
    const source = `CREATE STREAM S (k INT, id INT, v INT) TIMESTAMP BY ts; Select * From S ${pattern.cql}`;
    const files = { S: ["ts,k,id,v", ...rows.map(Object.values)].join("\n") };
    const about = `Seed ${seed}\n${source}\n${files.S}\n`;
    const { lines, text } = await runCql(source, files);
    for (const key of KEYS) {
      const expected = [...pattern.resultsOf(rows.filter(({ k }) => k === key))];
      const actual = lines.filter(({ row }) => row.k === key);
      expect(
        actual.map(({ row }) => Object.values(row)),
        about,
      ).toEqual(expected.map(({ values }) => values));
      expect(
        actual.filter(({ ts }, at) => ts < expected[at].lastTs),
        about,
      ).toEqual([]);
    }
    expect((await runCql(source, files, { settings: { batchSize: 1, queueRows: 1 } })).text, about).toBe(text);
    if (lines.length > 0) withMatches++;
  }
  expect(withMatches).toBeGreaterThan(RUNS / 3);
});
