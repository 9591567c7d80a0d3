// The rules of the language on inputs small enough to work out on paper. An output line is written ts:values, with
// + or - before the values of a relation's change.
import { expect, test } from "vitest";
import { runCql } from "./run-cql.ts";

const S = "CREATE STREAM S (k INT, v INT) TIMESTAMP BY ts;";
const R = "CREATE STREAM R (k INT, w INT) TIMESTAMP BY ts;";
const csv = (text) => text.replaceAll(" ", "\n");
const [ofS, ofR] = ["ts,k,v", "ts,k,w"].map((header) => (records) => csv(`${header} ${records}`));
const SIGNS = { 1: "+", "-1": "-" };
const brief = ({ ts, diff, row }) => `${ts}:${SIGNS[diff] ?? ""}${Object.values(row).map(String)}`;

async function output(source, files) {
  const { lines, problems } = await runCql(source, files);
  expect(problems).toEqual([]);
  return lines.map(brief).join(" ");
}

test.each([
  ["an element leaves at ts + T + 1", "Select v From S [Range 2]", "0,1,5 9,1,6", "0:+5 3:-5 9:+6"],
  ["a second is 1000 ticks", "Select Dstream(v) From S [Range 1 Second]", "0,1,5 5000,1,6", "1001:5"],
  ["only the net change is seen", "Select v From S [Rows 1]", "0,1,5 1,1,7 1,1,5 2,1,6", "0:+5 2:-5 2:+6"],
  ["an expiry cancels an equal arrival", "Select v From S [Range 1]", "0,1,5 2,2,5", "0:+5"],
  ["a relation has a line for each copy", "Select v From S [Now]", "0,1,5 0,2,5 1,1,5", "0:+5 0:+5 1:-5"],
  ["a filter keeps the input's order", "Select v From S Where k = 1", "0,1,9 0,2,8 0,1,3 0,1,5", "0:9 0:3 0:5"],
  ["so does Istream of a filter", "Select Istream(v) From S Where k = 1", "0,1,9 0,1,3 0,1,5", "0:9 0:3 0:5"],
  ["so does Rstream over Now", "Select Rstream(v) From S [Now] Where k = 1", "0,1,9 0,1,3 0,1,5", "0:9 0:3 0:5"],
  ["a file is sorted stably", "Select v From S", "5,1,1 2,1,9 5,1,0 2,1,3", "2:9 2:3 5:1 5:0"],
  ["an aggregate has a row from the start", "Select Count(*), Sum(v) From S Where v > 9", "4,1,1", "4:+0,null"],
  [
    "Rstream counts arrivals that are filtered out",
    "Select Rstream(Count(*)) From S Where v > 1",
    "0,1,2 3,1,0",
    "0:1 3:1",
  ],
  ["Rstream is silent at an expiry", "Select Rstream(Count(*)) From S [Range 1]", "0,1,2 9,1,0", "0:1 9:1"],
  ["Every reports at multiples", "Select Rstream(Count(*)) From S [Range 3] Every 4", "3,1,2 13,1,0", "4:1 8:0 12:0"],
  ["a Slide runs on", "Select Rstream(Count(*)) From S [Range 5 Slide 5]", "3,1,1 5,1,1", "5:1 10:1 15:0"],
  ["a Slide's relation ends empty", "Select v From S [Range 4 Slide 2]", "3,1,7", "4:+7 8:-7"],
  ["a Slide may skip elements", "Select Rstream(v) From S [Range 1 Slide 5]", "3,1,1 4,1,2 5,1,3", "5:2"],
  ["Distinct inside Istream", "Select Istream(Distinct k) From S [Range 5]", "0,1,1 1,1,2 2,2,2", "0:1 2:2"],
  ["Distinct is monotonic", "Select Distinct k From S", "0,1,1 1,1,2 2,2,2", "0:1 2:2"],
  ["a self-join is monotonic", "Select a.v, b.v As w From S a, S b Where a.v < b.v", "0,1,1 1,1,2", "1:1,2"],
  ["Group By alone is monotonic", "Select k From S Group By k", "0,1,1 1,1,2", "0:1"],
  ["a running count is not", "Select Count(*) From S", "0,1,1 1,1,2", "0:+1 1:-1 1:+2"],
  ["Istream of a name", "CREATE VIEW V AS Select v From S [Rows 1]; Istream(V)", "0,1,1 1,1,2", "0:1 1:2"],
  ["Rstream of a name", "CREATE VIEW V AS Select v From S [Rows 2]; Rstream(V)", "0,1,1 4,1,2", "0:1 4:1 4:2"],
  ["INT / INT truncates", "Select v / k, -v / k, v % k, v / 2.0 From S", "0,2,7", "0:3,-3,1,3.5"],
  ["Avg is DOUBLE", "Select Istream(Avg(v)) From S", "0,1,1 0,1,2", "0:1.5"],
  ["an earlier condition guards a division", "Select v From S Where k <> 0 And v / k > 1", "0,0,4 1,2,4", "1:4"],
  ["Not In with a NULL is unknown", "Select v From S Where v Not In (Select k From S)", "0,1,2 1,,3", "0:+2 1:-2"],
  ["Ts gives the timestamp", "Select v From S Where Ts(S) > 3", "3,1,1 4,1,2", "4:2"],
  ["Ts tells equal rows apart", "Select Istream(Epoch_Ms(Ts(S))) From S [Now]", "3,1,1 4,1,1", "3:3 4:4"],
  ["Order By an unselected column", "Select k From S Order By v Desc Limit 1", "0,1,5 1,2,4 2,3,6", "0:+1 2:-1 2:+3"],
  ["Order By an aggregate", "Select k From S Group By k Order By Sum(v) Desc Limit 1", "0,1,5 1,2,6", "0:+1 1:-1 1:+2"],
  [
    "Row_Number without a bound",
    "Select v, Row_Number() Over (Order By v) From S",
    "0,1,5 1,1,4",
    "0:+5,1 1:-5,1 1:+4,1 1:+5,2",
  ],
  [
    "Rank over groups",
    "Select k, Rank() Over (Order By Count(*) Desc) From S Group By k",
    "0,1,0 0,2,0",
    "0:+1,1 0:+2,1",
  ],
  [
    "Group By an expression",
    "Select Istream(v / 10 As tens, Count(*)) From S Group By v / 10",
    "0,1,11 1,1,12",
    "0:1,1 1:1,2",
  ],
  ["a session ends after its gap", "Select Dstream(v) From S [Session 2]", "0,1,1 2,1,2 5,1,3", "5:1 5:2"],
  ["names ignore case", "sElEcT s.V fRoM s [rAnGe 1] WhErE K = 1", "0,1,5", "0:+5"],
  ["comments are skipped", "-- one\nSelect /* two */ v From S; -- three", "0,1,5", "0:5"],
])("%s", async (_, query, records, expected) => {
  expect(await output(`${S} ${query}`, { S: ofS(records) })).toBe(expected);
});

test.each([
  ["the clock starts with the earliest stream", "Select Count(*) From S", "5,1,1", "2,1,1", "2:+0 5:-0 5:+1"],
  ["and stops with the latest", "Select Dstream(v) From S [Range 2]", "0,1,1 7,1,2", "9,1,1", "3:1"],
  ["Rstream ignores other streams", "Select Rstream(v) From S", "0,1,1", "3,1,1", "0:1"],
  ["but not those of a subquery", "Select Rstream(v) From S Where k In (Select k From R)", "0,1,1", "3,1,1", "3:1"],
  [
    "a Slide runs on from its own stream's end",
    "Select Rstream(Count(*)) From S [Range 2 Slide 2]",
    "1,1,1",
    "5,1,1",
    "2:1 4:0",
  ],
  [
    "only a query with a Slide runs on",
    "Select v From S [Now]; Select w From R [Range 2 Slide 2]",
    "0,1,1",
    "0,1,7",
    "0:+1 2:+7 4:-7",
  ],
  ["outputs go by declaration", "Select w From R; Select v From S", "0,1,1 1,1,2", "0,1,7 1,1,8", "0:7 0:1 1:8 1:2"],
  ["a union of streams is a stream", "Select v From S Union All Select w From R", "0,1,1", "1,1,7", "0:1 1:7"],
  [
    "a semi-join is monotonic",
    "Select v From S Where Exists (Select * From R Where R.k = S.k)",
    "0,1,1",
    "1,1,7",
    "1:1",
  ],
  ["so is Intersect", "Select k From S Intersect Select k From R", "0,1,1", "1,1,7", "1:1"],
  [
    "a correlated count can be 0",
    "Select (Select Count(*) From R Where R.k = S.k) From S",
    "0,1,1",
    "1,1,7",
    "0:+0 1:-0 1:+1",
  ],
  [
    "a scalar subquery looks a value up",
    "Select Rstream((Select w From R [Rows 1] Where R.k = S.k)) From S [Now]",
    "1,1,1 2,2,2",
    "0,1,7",
    "1:7 2:null",
  ],
  [
    "Case guards a subquery with too many rows",
    "Select Istream(Case When v > 9 Then (Select w From R) End) From S",
    "0,1,1",
    "0,1,7 0,1,8",
    "0:null",
  ],
  ["so does Coalesce", "Select Istream(Coalesce(k, v, (Select w From R))) From S", "0,,1", "0,1,7 0,1,8", "0:1"],
  ["until it needs the value", "Select Istream(Coalesce(k, v, (Select w From R))) From S", "0,,", "0,1,7", "0:7"],
  ["Using merges its column", "Select * From S Join R Using (k)", "0,1,2", "0,1,7", "0:1,2,7"],
  ["Ts works on each side of a join", "Select v, w From S, R Where Ts(S) < Ts(R)", "0,1,1 2,1,2", "1,1,7", "1:1,7"],
  [
    "Istream covers a whole union",
    "Istream(Select v From S [Now] Union Select w From R [Now])",
    "0,1,1",
    "1,1,1 2,1,2",
    "0:1 2:2",
  ],
])("%s", async (_, query, left, right, expected) => {
  expect(await output(`${S} ${R} ${query}`, { S: ofS(left), R: ofR(right) })).toBe(expected);
});

test.each([
  ["records are numbered without a clause", "(v INT)", "Select Dstream(v) From T [Now]", "v 7 8 9", "2:7 3:8"],
  ["the time may be a column", "(ts INT, v INT) TIMESTAMP BY ts", "Select * From T", "v,ts 7,3", "3:3,7"],
  ["the time may have a unit", "(v INT) TIMESTAMP BY ts IN Seconds", "Select * From T", "ts,v 1.5,7", "1500:7"],
  [
    "a TIMESTAMP prints in UTC",
    "(at TIMESTAMP) TIMESTAMP BY at",
    "Select * From T",
    "at 1970-01-01T01:00:01+01:00",
    "1000:1970-01-01T00:00:01.000Z",
  ],
  [
    "decimals add up exactly",
    "(d DECIMAL(4,2)) TIMESTAMP BY ts",
    "Select Istream(Sum(d) = 0.3) From T",
    "ts,d 0,0.1 0,0.2",
    "0:true",
  ],
  [
    "types have synonyms",
    "(a INTEGER, b VARCHAR(9), c FLOAT, d NUMERIC(3,1), e BOOL, f DOUBLE PRECISION, g REAL, h SMALLINT, i CHAR(1)) TIMESTAMP BY a",
    "Select * From T",
    "a,b,c,d,e,f,g,h,i 1,x,0.5,2.5,true,1,2,3,y",
    "1:1,x,0.5,2.5,true,1,2,3,y",
  ],
])("%s", async (_, declaration, query, file, expected) => {
  expect(await output(`CREATE STREAM T ${declaration}; ${query}`, { T: csv(file) })).toBe(expected);
});

test("a table's changes count at once, but don't make Rstream report", async () => {
  const source = `${S} CREATE TABLE T (k INT PRIMARY KEY, w INT) TIMESTAMP BY ts;
    Select Rstream(v, w) From S, T Where S.k = T.k`;
  const files = { S: ofS("1,1,1 5,1,2"), T: ofR("1,1,7 3,1,8 5,1,9") };
  expect(await output(source, files)).toBe("1:1,7 5:1,9 5:2,9");
});

const ORDINARY_WORDS = `Open Close value result state date top first last time timestamp count sum min max key user name
  type text day hour year rank start position level pattern match next per one row rows range now slide session stream
  table view query filter slack every measures define within after skip unbounded partition offset zone second minute`;

test.each(ORDINARY_WORDS.split(/\s+/))("%s is an ordinary name", async (word) => {
  const source = `CREATE STREAM ${word} (${word} INT) TIMESTAMP BY ts;
    CREATE QUERY q AS Select Istream(${word}, Max(${word}.${word}) As m) From ${word} [Partition By ${word} Rows 1]
    Where ${word} > 0 Group By ${word};
    CREATE QUERY r AS Select ${word} + 1 As ${word} From ${word} As ${word}`;
  expect(await output(source, { [word]: csv(`ts,${word} 0,5`) })).toBe("0:5,5 0:6");
});

test("output keeps the spelling of declarations and aliases, and bare queries are numbered", async () => {
  const source = `CREATE STREAM Bid (Item_Id INT) TIMESTAMP BY ts; CREATE VIEW Hidden AS Select * From bid;
    Select ITEM_ID From hidden; CREATE QUERY MyResult AS Select item_id As ItemID From BID; Select * From Bid`;
  const { lines } = await runCql(source, { Bid: csv("ts,item_id 0,1") });
  expect(lines.map(({ stream, row }) => [stream, row])).toEqual([
    ["query1", { Item_Id: 1 }],
    ["MyResult", { ItemID: 1 }],
    ["query2", { Item_Id: 1 }],
  ]);
});

const IS_KIND = "Define A As v = 1, B As v = 2";

test.each([
  ["a match has its last row's time", `Measures B.k As n Pattern (A B) ${IS_KIND}`, "0,0,1 3,7,2 5,0,0", "3:7"],
  [
    "or the time when it became certain",
    `Measures Count(*) As n Pattern (A B+) ${IS_KIND}`,
    "0,0,1 1,0,2 2,0,2 6,0,0",
    "6:3",
  ],
  [
    "a reluctant match is certain at once",
    `Measures Count(*) As n Pattern (A B+?) ${IS_KIND}`,
    "0,0,1 1,0,2 2,0,2",
    "1:2",
  ],
  [
    "Within ends a greedy match",
    `Measures Count(*) As n Pattern (A B+) Within 3 ${IS_KIND}`,
    "0,0,1 3,0,2 9,0,2",
    "3:2",
  ],
  [
    "Within includes its bound",
    `Measures A.k As n Pattern (A B) Within 2 ${IS_KIND}`,
    "0,1,1 2,0,2 3,2,1 6,0,2",
    "2:1",
  ],
  [
    "an absence is certain when time is up",
    `Partition By k Measures A.v As n Pattern (A Not B) Within 3 ${IS_KIND}`,
    "0,1,1 0,2,1 3,2,2 9,3,0",
    "3:1,1",
  ],
])("%s", async (_, clauses, records, expected) => {
  expect(await output(`${S} Select * From S Match_Recognize (${clauses})`, { S: ofS(records) })).toBe(expected);
});
