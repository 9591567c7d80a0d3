import { expect, test } from "vitest";
import { formatFlinkJob, translateToFlink } from "../../src/cql/flink/index.ts";
import { compileScript } from "../../src/cql/index.ts";

const SOURCES = `CREATE STREAM S (at TIMESTAMP, k INT, x INT, d DECIMAL(9, 2), s TEXT, j JSON) TIMESTAMP BY at;
CREATE TABLE T (k INT PRIMARY KEY, label TEXT);\n`;

function translate(query, place = { kind: "files", url: "file:///shared" }) {
  const script = compileScript(SOURCES + query);
  expect(script.errors).toEqual([]);
  return translateToFlink(script, { jobName: "it's", sourceOf: () => place, sinkOf: () => place });
}

const pattern = (rest) => `Select * From S Match_Recognize (Measures A.x As x ${rest})`;

test.each([
  ["Select Istream(Count(*)) From S [Range 10]", "Count", /leaves a Range window/],
  ["Select x From S [Range 10]", "", /what a window holds/],
  ["Select Istream(x) From S [Range 10]", "", /hides a row/],
  ["Select Dstream(at) From S [Range 10]", "", /only what leaves a Session/],
  ["Select Rstream(x) From S [Range 10]", "", /Rstream reports a \[Now\]/],
  ["Select Rstream(Count(*)) From S [Range 10 Slide 10]", "", /empty window/],
  ["Select Rstream(Count(*)) From S [Range 10 Slide 10] Having Count(*) < 5", "", /empty window/],
  ["Select Rstream(x) From S [Range 10 Slide 4]", "Range 10", /multiple of the slide/],
  ["Select Rstream(x) From S [Range 10 Slide 10] Every 5", "", /each step of a Slide/],
  ["Select Istream(x) From S [Range 10 Slide 10]", "", /Use Rstream|window with the one before/],
  ["Select x From S [Rows 2]", "Rows 2", /only \[Rows 1\]/],
  ["Select Istream(k, Count(*)) From S Group By k", "", /at which instant/],
  [
    "Select Rstream(label, Count(*)) From S [Range 5 Slide 5] Join T Using (k) Group By label",
    "",
    /joined with a table/,
  ],
  ["Select Rstream(A.x) From S [Range 5 Slide 5] A, S [Range 10 Slide 5] B", "", /no join that pairs/],
  [
    "Select Rstream(x, Count(*)) From (Select Dstream(x, at) From S [Partition By k Session 5]) [Now] Group By x",
    "",
    /exactly the columns/,
  ],
  ["Select x From S Qualify Rank() Over (Order By x) <= 2", "", /no Rank/],
  ["Select x, Row_Number() Over (Order By x) As p From S Qualify p <= 3 And p <> 2", "", /with its limits/],
  ["Select x / p From (Select x, Row_Number() Over (Order By x) As p From S) Where p <= 3", "", /with its limits/],
  ["Select x From S Where k In (Select k From T)", "", /subquery/],
  ["Select d / 3 From S", "d / 3", /quotient of DECIMALs/],
  ["Select Cast(s As INT) From S", "s As INT", /TEXT to INT/],
  ["Select Regexp_Like(s, 'a\\sb') From S", "a\\sb", /\\s another meaning/],
  ["Select Hour(at, 'Europe/Paris') From S", "Paris", /UTC/],
  ["Select Lpad(s, 3) From S", "Lpad", /^Lpad has no counterpart/],
  ["Select j From S", "", /no JSON type/],
  ['Select x As "a\nb" From S', "", /name must be one line/],
  [pattern("Pattern (A B+ C) Within 9 Define B As x > 1, C As x > 2"), "B+", /satisfy both B and C/],
  [pattern("Pattern (A B+ C) Within 9 Define B As x > Sum(B.x), C As x <= Sum(B.x)"), "B+", /satisfy both/],
  [pattern("Pattern (A B+ C) Define B As x > 1, C As x < 1"), "B+", /time limit/],
  [pattern("Pattern (A B+) Within 9 Define B As x > 1"), "B+", /end in a repeat/],
  [pattern("Pattern (A (B | C)) Define B As x > 1"), "B | C", /a choice/],
  [pattern("Pattern (A Not B) Within 9 Define B As x > 1"), "Not B", /have Not/],
  [pattern("Pattern (A B) Define A As x > Prev(k)"), "k", /earlier one of its match/],
])("%s is refused with its reason", (query, culprit, reason) => {
  const { refusals } = translate(query);
  expect(refusals).toEqual([expect.objectContaining({ message: expect.stringMatching(reason) })]);
  const { from, to } = refusals[0].at;
  expect(from).toBeGreaterThanOrEqual(SOURCES.length);
  expect((SOURCES + query).slice(from, to)).toContain(culprit);
});

test("each query is judged by itself", () => {
  expect(translate("Select d / 3 From S; Select x From S; Select x From S [Rows 2]").refusals).toHaveLength(2);
});

test("names and texts stay what they are, and a topic gets Kafka's connector", () => {
  const place = { kind: "kafka", brokers: ["a:1", "b:2"], topic: "events" };
  const sql = formatFlinkJob(translate("CREATE QUERY \"a`;b\" AS Select 'x''; --\n' As \"c`\" From S", place));
  expect(sql).toContain("SET 'pipeline.name' = 'it''s';");
  expect(sql).toContain("INSERT INTO `a``;b`\nSELECT CAST(U&'x''; --\\000a' AS STRING) AS `c```, _ts");
  expect(sql).toContain("_rowtime AS TO_TIMESTAMP_LTZ(`at`, 3)");
  expect(sql).toContain("'properties.bootstrap.servers' = 'a:1,b:2'");
});
