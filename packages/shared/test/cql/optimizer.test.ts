import { describe, expect, test } from "vitest";
import { explain, labelOf, optimize, signatureOf, warningsOf } from "../../src/cql/index.ts";
import { bound, nodesOfKind, optimized, SOURCES, steps } from "./compile.ts";

const windowsOf = (queries) => new Set(nodesOfKind(queries, "window").map((node) => signatureOf(node)));

test("a filter goes below a Range window, which keeps only the columns in use", () => {
  expect(steps("Select Istream(Sum(price)) From Bid [Range 5] Where item > 1")).toEqual([
    ...["Istream", "Sum(price)", "Bid [Range 5]", "Select price", "Where item > 1", "Select item, price", "Bid"],
  ]);
});

test.each(["Rows 2", "Session 2"])("only a filter on partition columns goes below %s", (extent) => {
  expect(steps(`Select * From Bid [Partition By item ${extent}] Where price > 1 And item > 1`)).toEqual([
    ...["Changes", "Where price > 1", `Bid [Partition By item ${extent}]`, "Where item > 1", "Bid"],
  ]);
});

test.each([
  "Select 1 From Bid [Rows 5] B, Item I, Open [Now] O Where B.bidder = O.seller And I.item = O.item + 1",
  "Select 1 From Bid [Rows 5] B Left Join Open [Now] O On B.price = O.reserve",
  "Select 1 From Bid B, Open O Where (B.item = O.item And price > 1) Or (B.item = O.item And seller = 1)",
  "Select (Select Count(*) From Open O Where O.item = B.item) From Bid B",
  "Select 1 From Bid B Where Exists (Select * From Open O Where O.item = B.item And reserve < price)",
])("every join has a key in %s", (text) => {
  const joins = ["join", "mark"].flatMap((kind) => nodesOfKind(optimized(text), kind));
  expect(new Set(joins.map(({ keys }) => keys.length))).toEqual(new Set([1]));
});

test("a subquery that is correlated by equality is one grouping and one join", () => {
  const queries = optimized("Select (Select Avg(reserve) From Open O Where O.item = B.item) From Bid B");
  expect(["aggregate", "join"].map((kind) => nodesOfKind(queries, kind).length)).toEqual([1, 1]);
});

test("a filter on a rank becomes its limit", () => {
  const ranked = "Select item, Row_Number() Over (Partition By item Order By price Desc) As n From Bid [Range 9]";
  expect(steps(`Select item From (${ranked}) Where n Between 2 And 3`)).toContain(
    "Partition By item Order By price Desc Limit 2 Offset 1",
  );
  expect(nodesOfKind(optimized(`${ranked} Qualify n = 1`), "top")).toMatchObject([{ limit: 1, emitsRank: true }]);
});

test("a stream that is joined with a fixed table is not kept", () => {
  const queries = optimized("Select price, name From Bid Join Item Using (item)");
  expect(nodesOfKind(queries, "window").map(labelOf)).toEqual(["Bid [Now]"]);
  expect(queries[0].plan).toMatchObject({ mode: "rstream", trigger: { sources: [{ name: "Bid" }] } });
});

describe("sharing", () => {
  const columns = ["item", "bidder", "price"];
  const texts = Array.from(
    { length: 100 },
    (_, n) => `Select Max(${columns[n % 3]}) From Bid [Range 9] Where price > ${n};`,
  );

  test("100 queries over one window keep one", () => {
    const queries = optimized(texts.join(""));
    expect(windowsOf(queries).size).toBe(1);
    expect(nodesOfKind(queries, "window")[0].columns.map(({ name }) => name)).toEqual(columns);
  });

  test("queries that come one by one add at most one window, over the whole stream", () => {
    const running = [];
    for (const query of bound(texts.slice(0, 10).join(""))) running.push(...optimize([query], running));
    expect(windowsOf(running).size).toBe(2);
  });

  test("a later query reads a running window that holds all that it needs, and no other", () => {
    const later = (window, condition) => {
      const running = optimized(`Select item, price From (Select * From Bid Where price > 1) ${window}`);
      const text = `Select Max(item) From (Select * From Bid Where ${condition}) ${window}`;
      return [running, optimize(bound(text), running)];
    };
    const [running, added] = later("[Range 9]", "price > 1 And item = 2");
    expect(windowsOf(added)).toEqual(windowsOf(running));
    expect(nodesOfKind(added, "filter").map(labelOf)).toEqual(["Where price > 1", "Where item = 2"]);
    expect(windowsOf(later("[Range 9]", "item = 2").flat()).size).toBe(2);
    expect(windowsOf(later("[Rows 9]", "price > 1 And item = 2").flat()).size).toBe(2);
  });

  test("equal queries are one plan, under each one's own names", () => {
    const [first, second] = optimized(
      "Select Sum(price) As a From Bid [Rows 2]; Select Sum(B.price) As b From Bid [Rows 2] B",
    );
    expect(signatureOf(first.plan)).toBe(signatureOf(second.plan));
    expect([first, second].map(({ plan }) => plan.columns[0].name)).toEqual(["a", "b"]);
  });

  test("plans that differ have different signatures", () => {
    const values = ["1", "'1'", "1.0", "1::BIGINT", "True", "Null", "'null'", "item", "price", "item + 1", "1 + item"];
    const queries = bound([...texts, ...values.map((value) => `Select ${value} From Bid;`)].join(""));
    expect(new Set(queries.map(({ plan }) => signatureOf(plan))).size).toBe(queries.length);
  });
});

test("explain marks what is shared and what scans", () => {
  const text =
    "Select Istream(price) From Bid [Range 1 Minute] Where price > (Select Avg(price) From Bid [Range 1 Minute])";
  expect(explain(optimized(text))).toBe(
    `query1: stream (price INT)
└─ Istream
   └─ Select price
      └─ Join On Cast(price As DOUBLE) > Avg(price)  (scans)
         ├─ Bid [Range 1 Minute]  (shared #1)
         │  └─ Select price
         │     └─ Bid
         └─ Avg(price)
            └─ Bid [Range 1 Minute]  (shared #1, see above)`,
  );
});

test.each([
  ["Select item, Count(*) From Bid Group By item", [["Bid", "Group By keeps every group"]]],
  ["Select 1 From Bid [Now] Join Open Using (item)", [["Open", "a join keeps its rows"]]],
  ["Select * From Bid [Partition By item Rows 1]", [["[Partition By item Rows 1]", "every partition"]]],
  ["Select 1 From Bid [Now] Join Open [Now] On price < reserve", [["Join Open [Now] On price < reserve", "scans"]]],
  ["Select Rank() Over (Order By price) From Bid [Rows 9]", [["Rank() Over (Order By price)", "no limit"]]],
  [
    "Select item, Count(*) From Bid Group By item; Select Distinct item From Bid",
    [
      ["Bid", "Group By keeps every group"],
      ["Select Distinct item From Bid", "Distinct keeps every value"],
    ],
  ],
  ...[
    ["Prev(A.price)", true],
    ["Prev(B.price)", false],
    ["Prev(B.price, 2)", true],
    ["Match_Number()", true],
  ].map(([measure, warns]) => {
    const match = `Match_Recognize (Partition By item Measures ${measure} As m Pattern (A+ B) Within 5)`;
    return [`Select * From Bid ${match}`, warns ? [[match, "every partition"]] : []];
  }),
  ["Select Count(*), Max(price) From Bid", []],
  ["Select * From Bid Order By price Limit 3", []],
  ["Select * From Bid Join Item Using (item) Where price > 1", []],
])("the warnings of %s", (text, expected) => {
  const found = warningsOf(optimized(text)).map(({ at, message }) => [(SOURCES + text).slice(at.from, at.to), message]);
  expect(found).toEqual(expected.map(([marked, words]) => [marked, expect.stringContaining(words)]));
});
