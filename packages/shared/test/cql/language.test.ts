import { describe, expect, test } from "vitest";
import { compileScript, KEYWORDS, positionOf, signatureOf } from "../../src/cql/index.ts";
import { RESERVED_WORDS } from "../../src/cql/syntax/keywords.ts";
import { StatementParser } from "../../src/cql/syntax/statement-parser.ts";
import { bound, nodesOfKind, optimized, SOURCES, steps } from "./compile.ts";

const namesOf = (text) => bound(text)[0].plan.columns.map(({ name }) => name);

test("the grammar passes chevrotain's own checks", () => {
  expect(() => new StatementParser(true)).not.toThrow();
});

test.each([
  ["Select B.price From Bid [Range 1 Hour] As B", "select b.PRICE from bid b [range 60 minutes]"],
  ["Select price /* a; b */ From Bid -- why; not\n[Now]", 'Select "price" From `Bid` [Range 0]'],
  ["Select * From Bid", "Select Istream(*) From Bid [Range Unbounded]"],
  ["Select * From Bid [Unbounded]", "Select Rstream(Bid.*) From Bid [Now]"],
  ["Select Dstream(Distinct item) From Bid [Rows 3]", "Dstream(Select Distinct item From Bid [Rows 3])"],
  ["With V As (Select item From Bid [Rows 3]) Rstream(V) Every 5", "Select Rstream(item) From Bid [Rows 3] Every 5"],
  ["Select item From Bid [Range 1.5 Hours]", "Select item From Bid [Range Interval '1 hour 30 minutes']"],
  ["Select price + Interval '2' Second From Bid", "Select price + 2 Seconds From Bid"],
  ["Select item From Bid Limit 2 Offset 1", "Select item From Bid Offset 1 Row Fetch Next 2 Rows Only"],
  ["Select price::Double Precision From Bid", "Select Cast(price As FLOAT) From Bid"],
  [
    "Select 1 + 2 * -price, Not item = 1 Or item != 2 And True From Bid",
    "Select 1 + (2 * (-price)), (Not (item = 1)) Or ((item <> 2) And True) From Bid",
  ],
  [
    "Select note || 'a' Not Like 'x!%' Escape '!' From Bid",
    "Select Not ((note || 'a') Like 'x!%' Escape '!') From Bid",
  ],
  ["Select Trim(Leading 'x' From note), Trim(From note) From Bid", "Select Ltrim(note, 'x'), Trim(note) From Bid"],
  [
    "Select Substring(note From 2 For 3), Position('a' In note) From Bid",
    "Select Substr(note, 2, 3), Strpos(note, 'a') From Bid",
  ],
  ["Select Extract(Hour From Ts(Bid)) From Bid", "Select Hour(Ts()) From Bid"],
  ["Select Date '2024-01-31' From Bid", "Select Timestamp '2024-01-31 00:00:00' From Bid"],
  ["Select ((Select Max(price) From Bid) + 1) From Open", "Select (((Select Max(price) From Bid))) + 1 From Open"],
  [
    "Select * From ((Select item From Bid) Union (Select item From Open))",
    "Select item From Bid Union Distinct Select item From Open",
  ],
  [
    "Select seller From Bid Join Open Using (item)",
    "Select seller From (Bid Cross Join Open) Where Bid.item = Open.item",
  ],
  [
    "Select * From Bid Where (item, price) In ((1, 2), (3, 4))",
    "Select * From Bid Where item = 1 And price = 2 Or item = 3 And price = 4",
  ],
  ["Select note::Timestamp(3) With Time Zone From Bid", "Select note::Timestamp From Bid"],
  [
    "Select * From Bid Match_Recognize (All Rows Per Match Show Empty Matches Pattern (Permute(A, B+, C)))",
    "Select * From Bid Match_Recognize (All Rows Per Match Pattern (A B+ C | A C B+ | B+ A C | B+ C A | C A B+ | C B+ A))",
  ],
  ...[
    ["(Select price From Bid Where item > 1)", "ts"],
    ["(Select price, Ts(Bid) As at From Bid)", "at"],
    ["(Select price From Bid Join Item Using (item))", "ts"],
    ["(Select item From Bid Union All Select item From Open)", "ts"],
  ].map(([from, time]) =>
    [`Order By ${time}`, ""].map(
      (order) => `Select * From ${from} Match_Recognize (${order} Measures 1 As n Pattern (A))`,
    ),
  ),
])("%s means %s", (text, other) => {
  expect(signatureOf(optimized(text)[0].plan)).toBe(signatureOf(optimized(other)[0].plan));
});

test("every word that isn't reserved can name a stream, a column and an alias", () => {
  const words = KEYWORDS.filter((word) => !RESERVED_WORDS.includes(word)).concat("Close", "value", "größe");
  const text = words.map(
    (word) => `Create Stream ${word} (${word} INT, z INT);
      Select ${word}, ${word} + 1 As ${word}_, Max(${word}.${word}) As m From ${word} [Now] As ${word}
      Where ${word} > 0 And z = ${word} Group By ${word} Order By ${word} Limit 1;`,
  );
  expect(bound(text.join(""), "").map(({ plan }) => plan.columns[0].name)).toEqual(words);
});

test("output keeps the spelling of a declaration or alias, and has no name twice", () => {
  expect(namesOf('Select ITEM, price As Cost, note "a ""b""", price + 1, Abs(price) From bid')).toEqual([
    "item",
    "Cost",
    'a "b"',
    "column4",
    "abs",
  ]);
  expect(namesOf("Select *, 1 As item_2 From Item, Rate")).toEqual(["item", "name", "item_3", "rate", "item_2"]);
  expect(namesOf("Select * From Item Join Rate Using (item)")).toEqual(["item", "name", "rate"]);
  const text = "Select item From Bid; Create Query query2 As Select item From query1; Select item From Bid";
  expect(bound(text).map(({ name }) => name)).toEqual(["query1", "query2", "query3"]);
});

test.each([
  [
    "[Range 2 Days Slide 1 Day Time Zone 'america/new_york']",
    "[Range 2 Days Slide 1 Day Time Zone 'America/New_York']",
  ],
  ["[Rows 10 Slide 5]", "[Rows 10 Slide 5]"],
  ["[Partition By item, price % 2 Rows 3 Range 90 Seconds]", "[Partition By item, price % 2 Rows 3 Range 90 Seconds]"],
  ["[Partition By bidder Session 600000]", "[Partition By bidder Session 10 Minutes]"],
  ["[Partition By item Range 7]", "[Range 7]"],
])("the window %s", (window, label) => {
  expect(steps(`Select * From Bid ${window}`)).toContain(`Bid ${label}`);
});

describe("a query without Istream, Dstream or Rstream", () => {
  test.each([
    "Select Distinct item From Bid",
    "Select price From Bid Join Open Using (item)",
    "Select price, name From Bid Left Join Item Using (item)",
    "Select item From Bid Where item In (Select item From Open) Or price > 1",
    "Select item From Bid Where price > Any (Select reserve From Open)",
    "Select item From Bid Where item Not In (Select item From Item)",
    "Select item From Bid Intersect Select item From Open",
  ])("is a stream: %s", (text) => expect(bound(text)[0].plan).toMatchObject({ yields: "stream", mode: "istream" }));

  test.each([
    "Select item From Bid [Rows 1000]",
    "Select item From Bid Group By item Having Count(*) = 1",
    "Select price From Bid Left Join Open Using (item)",
    "Select price From Bid Right Join Item Using (item)",
    "Select price From Bid Join Rate Using (item)",
    "Select item In (Select item From Open) From Bid",
    "Select item From Bid Where Not Exists (Select * From Open)",
    "Select item From Bid Except Select item From Open",
    "Select item From Bid Limit 1",
  ])("is a relation: %s", (text) => expect(bound(text)[0].plan).toMatchObject({ yields: "relation", mode: "changes" }));
});

test("Rstream reports on its streams as the query names them, and Slide makes it run on", () => {
  const sourcesOf = (text) => optimized(text)[0].plan.trigger.sources.map((source) => source.name ?? source.kind);
  const text = "Select Rstream(Ts(B)) From Bid [Rows 2] B, Item, Rate Where price > 1 And Exists (Select * From Open)";
  expect(sourcesOf(text)).toEqual(["Bid", "Open"]);
  expect(sourcesOf("Rstream(Rate)")).toEqual(["Rate"]);
  expect(sourcesOf("Create View V As Select * From Bid Where price > 1; Select Rstream(*) From V [Rows 2]")).toEqual([
    "filter",
  ]);
  expect(optimized("Select Rstream(item) From Bid [Range 6 Slide 3] Where price > 1")[0].plan).toMatchObject({
    trigger: { periods: [{ lengthMs: 3 }] },
    runsOn: [{ stream: { name: "Bid" }, rangeMs: 6 }],
  });
});

test("a pattern's clauses", () => {
  const [{ pattern, columns }] = nodesOfKind(
    bound(`Select * From Bid Match_Recognize (
      Partition By item Order By ts
      Measures Final Count(U.*) As n, Prev(First(B.price + 1, 2), 3) As p, Classifier() As c, Match_Number() As m
      All Rows Per Match After Match Skip To First U
      Pattern (A (B | C){2,}? Not D) Within 1 Minute
      Subset U = (B, C)
      Define B As price > Prev(price), D As Ts(D) > Ts(A)) As M`),
    "pattern",
  );
  expect(columns.map(({ name }) => name)).toEqual(["item", "n", "p", "c", "m", "bidder", "price", "note"]);
  expect(pattern).toMatchObject({
    allRows: true,
    withinMs: 60_000,
    afterMatch: { to: "first", variables: [1, 2] },
    term: { terms: [{ variable: 0 }, { min: 2, max: null, reluctant: true }, { kind: "absent", variable: 3 }] },
    values: [
      { variables: null, back: 0 },
      { variables: null, back: 1 },
      { variables: [3], value: { kind: "time" } },
      { variables: [0], value: { kind: "time" } },
      { function: "count", variables: [1, 2], value: null, final: true },
      { variables: [1], from: "first", skip: 2, back: 3 },
      { kind: "classifier" },
      { kind: "matchNumber" },
    ],
  });
});

test("a declaration's types, key, time and generator", () => {
  const { sources, errors } = compileScript(`
    Create Table T (a Varchar(9) Not Null, b Numeric(9, 2), c Int, Primary Key (c, a)) Timestamp By at In Seconds Slack 2 Minutes
    Generate 5 Rows As (Random() * 9 As draw, n As at, draw + Random() As b, draw As c, 'x' || c As a)`);
  expect(errors).toEqual([]);
  expect(sources[0]).toMatchObject({
    key: [2, 0],
    columns: [
      { type: { kind: "text", nullable: false } },
      { type: { scale: 2, nullable: true } },
      { type: { nullable: false } },
    ],
    time: { field: "at", unitMs: 1000, slackMs: 120_000 },
    generator: { events: 5, draws: 2 },
  });
  const values = sources[0].generator.values.map(({ name, expression }) => `${name} ${expression.type.kind}`);
  expect(values).toEqual(["a text", "b decimal", "c int", "at int"]);
});

test("a later text sees a scope's sources, views and parameters", () => {
  const { sources, views } = compileScript(`${SOURCES} Create View V As Select item From Bid`);
  const parameters = [{ name: "n", type: { kind: "int", nullable: false }, value: 3 }];
  const { queries } = compileScript("Select item + :n From V [Range :n Seconds] Limit :n", {
    sources,
    views,
    parameters,
  });
  const [expected] = bound("Create View V As Select item From Bid; Select item + 3 From V [Range 3000] Limit 3");
  expect(signatureOf(queries[0].plan)).toBe(signatureOf(expected.plan));
});

test("positionOf counts from 1", () => {
  expect([0, 3, 6].map((offset) => positionOf("a\r\nb\ncd", offset))).toEqual([
    { line: 1, column: 1 },
    { line: 2, column: 1 },
    { line: 3, column: 2 },
  ]);
});
