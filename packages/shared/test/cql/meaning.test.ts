import { DuckDBInstance } from "@duckdb/node-api";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { optimize } from "../../src/cql/index.ts";
import { bound } from "./compile.ts";
import { evaluate } from "./plan-model.ts";
import { RELATIONAL_QUERIES } from "./relational-queries.ts";

const NAMES = ["R", "S", "T"];
const COLUMNS = "(k INT, x INT NOT NULL, y INT)";
const SOURCES = NAMES.map((name) => `CREATE STREAM ${name} ${COLUMNS};`).join("");

const value = fc.nat(3);
const table = fc.array(fc.tuple(fc.option(value, { freq: 4 }), value, fc.option(value, { freq: 4 })), { maxLength: 7 });
const samples = (count) => fc.sample(fc.record({ R: table, S: table, T: table }), { seed: 5, numRuns: count });
const canonical = (rows) => rows.map((row) => row.map((cell) => (cell === null ? null : Number(cell))).join()).sort();
const rowsOf = ({ plan }, tables) => canonical(evaluate(plan, tables).rows);

test("bound and optimized plans give the rows that DuckDB gives", async () => {
  const database = await (await DuckDBInstance.create(":memory:", { threads: "1" })).connect();
  const queries = bound(RELATIONAL_QUERIES.join(";"), SOURCES);
  const alone = queries.map((query) => optimize([query])[0]);
  const together = optimize(queries);
  const answered = new Set();
  for (const tables of samples(Number(process.env.CQL_SAMPLES ?? 6))) {
    for (const name of NAMES) {
      const inserts = tables[name].map((row) => `Insert Into ${name} Values (${row.map(String)});`);
      await database.run(`Create Or Replace Table ${name} ${COLUMNS}; ${inserts.join("")}`);
    }
    for (const [place, text] of RELATIONAL_QUERIES.entries()) {
      const expected = canonical((await database.runAndReadAll(text)).getRows());
      if (expected.length > 0) answered.add(text);
      for (const plans of [queries, alone, together]) {
        expect(rowsOf(plans[place], tables), `${text} over ${JSON.stringify(tables)}`).toEqual(expected);
      }
    }
  }
  expect(answered.size).toBeGreaterThan(RELATIONAL_QUERIES.length * 0.9);
});

const SAMPLES = samples(30);

/** Neither as bound nor as optimized does the query fail, or differ from the other. */
function expectSame(text, other) {
  const [query, reference] = bound(`${text}; ${other}`, SOURCES);
  const expected = SAMPLES.map((tables) => ({ rows: rowsOf(reference, tables), failures: 0 }));
  expect(expected.some(({ rows }) => rows.length > 0)).toBe(true);
  for (const { plan } of [query, ...optimize([query])]) {
    const results = SAMPLES.map((tables) => evaluate(plan, tables));
    expect(results.map(({ rows, failures }) => ({ rows: canonical(rows), failures }))).toEqual(expected);
  }
}

describe("forms that DuckDB lacks agree with a plainer spelling", () => {
  const matched = "R.k = S.k And Exists (Select * From T Where T.x = R.x And T.y = S.y)";
  test.each([
    [
      `Select * From R Full Join S On ${matched}`,
      `Select * From R, S Where ${matched}
       Union All Select *, Null, Null, Null From R Where Not Exists (Select * From S Where ${matched})
       Union All Select Null, Null, Null, * From S Where Not Exists (Select * From R Where ${matched})`,
    ],
    [
      "Select * From R Where (k, y) Not In (Select k, x From S)",
      "Select * From R Where Not Exists (Select * From S Where (R.k = S.k And R.y = S.x) Is Not False)",
    ],
    [
      "Select k, (Select Count(*) From (Select * From S Where S.x = R.x) A Full Join T On A.k = T.k) From R",
      `Select k, (Select Count(*) From S Left Join T On S.k = T.k Where S.x = R.x)
         + (Select Count(*) From T Where Not Exists (Select * From S Where S.x = R.x And S.k = T.k)) From R`,
    ],
    ["Select x From R Order By x Fetch First 2 Rows With Ties", "Select x From R Qualify Rank() Over (Order By x) < 3"],
    ["Select * From R [Rows 2] Where x > 1", "Select * From (Select * From R [Rows 2] Limit 9) Where x > 1"],
    [
      "Select y From R [Partition By k Rows 1] Where k > 0 And x > 0",
      "Select y From (Select * From R [Partition By k Rows 1] Limit 9) Where k > 0 And x > 0",
    ],
  ])("%s", expectSame);
});

describe("an expression that the text guards never fails", () => {
  test.each([
    "Select * From R, S Where R.x = S.x And S.x > 0 And 6 / R.x > 1",
    "Select * From R, S Where S.x > 0 And R.x >= S.x And 6 / R.x = S.y",
    "Select * From R, S, T Where T.x > 0 And R.x = T.x And 6 / R.x = S.y",
    "Select * From (Select * From R Where x In (Select x From S Where x > 0)) Where 6 / x > 1",
    "Select * From (Select x From R Group By x Having Min(x) > 0) Where 6 / x > 1",
    "Select * From (Select x From R Except Select 0 From R) Where 6 / x > 1",
    "Select * From R Where Exists (Select * From S Where S.x = R.x And S.x > 0) And 6 / x > 1",
    "Select * From R Where x = 0 Or 6 / x In (Select y From S)",
    "Select Case When x > 0 Then 6 / x In (Select y From S) End From R",
    "Select * From R Left Join S On R.x > 0 And 6 / R.x = S.y",
    "Select (Select Sum(6 / S.x) From S Where S.x = R.x) From R Where x > 0",
    "Select Case When x > 9 Then (Select y From S) Else x End From R",
    "Select Case When (Select Count(*) From S Where S.k = R.k) = 1 Then (Select y From S Where S.k = R.k) End From R",
    "Select Sum(6 / x) Filter (Where x > 0) From R",
  ])("%s", (text) => expectSame(text, text));
});

test("a row stays out if a column that nobody reads fails on it", () => {
  const [query] = optimize(bound("Select k From (Select k, 6 / x As share From R)", SOURCES));
  expect(
    evaluate(query.plan, {
      R: [
        [1, 0, 0],
        [2, 1, 0],
      ],
    }),
  ).toEqual({ rows: [[2]], failures: 1 });
});

test("a scalar subquery with several rows fails only for the outer rows that ask", () => {
  const [query] = optimize(bound("Select k, (Select y From S Where S.k = R.k) From R", SOURCES));
  const tables = { R: [1, 2, 4].map((k) => [k, 0, 0]), S: [1, 2, 2, 3, 3].map((k) => [k, 0, 7]) };
  expect(evaluate(query.plan, tables)).toEqual({
    rows: [
      [1, 7],
      [4, null],
    ],
    failures: 1,
  });
});
