import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { compileScript, explain, KEYWORDS, optimize, warningsOf } from "../../src/cql/index.ts";
import { faults, SOURCES } from "./compile.ts";
import { RELATIONAL_QUERIES } from "./relational-queries.ts";

const match = (clauses) => `Select * From Bid Match_Recognize (Measures ${clauses})`;

test.each([
  ["Select prise From Bid", "prise", "no column called prise. Did you mean price?"],
  ["Select * From Bids", "Bids", "Did you mean Bid?"],
  ["Select item Form Bid", "Bid", "Did you mean From instead of Form?"],
  ["Select * From Bid Wehre price > 1", "price", "Did you mean Where instead of Wehre?"],
  ["Selct * From Bid", "Selct", "Did you mean Select?"],
  ["Select * From Bid [Rnage 5]", "Rnage", "Did you mean Range?"],
  ["Select * From Bid [Range 5 Minuts]", "Minuts", "Did you mean Minute"],
  ["Select * From Bid [1 Hour]", "1", "Bid [Range 1 Hour]"],
  ["Select * From Bid Window Tumbling (Size 1 Hour)", "Tumbling", "Slide 1 Hour]"],
  ["Select Count(*) From Bid Group By Tumble(price, 1 Hour)", "Tumble(price, 1 Hour)", "Slide 1 Hour]"],
  ["Select item, From Bid", "From", "Remove the comma"],
  ["Select * From Bid Select * From Bid", "Select", 'with ";"'],
  ["Select * From Bid Where", "Where", "Expected an expression after this"],
  ["Select (1 +) From Bid Where", ")", "Expected an expression"],
  ["Select (", "(", "never closed"],
  ["Select 'a From Bid", "'", "never closed"],
  ['Select * From Bid Where note = "x"', '"x"', "write 'x'"],
  ["Select ts From Bid B", "ts", "Ts(B)"],
  ["Select item From Bid, Open", "item", "Write Bid.item or Open.item"],
  ["Select Bid.item From Bid B", "Bid", "Choose from B"],
  ["Select * From Bid, Bid", "Bid", "in From twice"],
  ["Select price From Bid Group By item", "price", "neither in Group By"],
  ["Select * From Bid Where Sum(price) > 1", "Sum(price)", "Having"],
  ["Select Sum(Max(price)) From Bid", "Max(price)", "cannot be used in an aggregate"],
  ["Select * From Bid Where price", "price", "needs a condition"],
  ["Select * From Item [Rows 1]", "[Rows 1]", "Istream(Item)"],
  ["Select Ts(Item) From Item", "Ts(Item)", "no timestamp"],
  ["Select * From Bid Every 5", "Every 5", "no Rstream"],
  ["Select * From Bid Order By price", "Order By price", "needs a Limit"],
  ["Select Distinct item From Bid Order By price Limit 1", "price", "what is selected"],
  ["Select item From Bid Group By 2", "2", "no column 2"],
  ["Select * From Bid Union Select * From Open", "Union", "4 and 3 columns"],
  ["Select (Select * From Item) From Bid", "(Select * From Item)", "must have 1 column"],
  ["Select * From Bid [Range 1 Month]", "Month", "not supported"],
  [
    "Select * From Bid [Range 1 Day Slide 1 Day Time Zone 'Europe/Pariss']",
    "1 Day Time Zone 'Europe/Pariss'",
    "Europe/Paris?",
  ],
  ["Select * From Bid [Rows :n]", ":n", "no parameter"],
  ["Select Lag(price) Over () From Bid", "Lag(price) Over ()", "not supported"],
  ["Select item From Bid Group By Rollup (item)", "Rollup", "not supported"],
  ["With Recursive V As (Select * From V) Select * From V", "Recursive", "not supported"],
  ["Select Random() From Bid", "Random()", "input alone"],
  ["Select * From Open O Where Exists (Select Istream(*) From Bid Where price = O.item)", "O.item", "outer query"],
  ["Create View bid As Select * From Open", "bid", "already taken"],
  ["Create Stream S (a INTT)", "INTT", "Did you mean INT?"],
  ["Create Stream S (a INT, b INT) Generate 1 Rows As (n As a)", "Generate 1 Rows As (n As a)", "no value for b"],
  [match("X.price As p Pattern (A)"), "X", "no variable"],
  [match("Sum(A.price + B.price) As p Pattern (A B)"), "B.price", "same pattern variable"],
  [match("Next(price) As p Pattern (A)"), "Next(price)", "not supported"],
  [match("A.ts As p Pattern (A)"), "ts", "Ts(A)"],
  [match("price As p Pattern (Permute(A, B, C, D, E, F))"), "Permute(A, B, C, D, E, F)", "more than 1000"],
  ["Select * From (Select price As ts From Bid) Match_Recognize (Order By ts Pattern (A))", "ts", "order of their"],
  ["Select * From Dstream(Select * From Bid [Rows 1]) Match_Recognize (Order By ts Pattern (A))", "ts", "order of"],
  ["Select * From Bid [Range 5 ms]", "ms", "Write a unit in full"],
  ["Select Cast(note As Date) From Bid", "Date", "Date_Trunc"],
  ["Select Timestampdiff(Second, 1, 2) From Bid", "Timestampdiff(Second, 1, 2)", "no function"],
  [match("price As p Pattern (A Not B)"), "Not B", "Within"],
  [match("price As p Pattern ((A{40}){40})"), "(A{40}){40}", "more than 1000"],
])("%s", (text, marked, words) => {
  const found = faults(text).map((fault) => ({ text: fault.text, words: `${fault.message}. ${fault.suggestion}` }));
  expect(found).toEqual([{ text: marked, words: expect.stringContaining(words) }]);
});

test("each statement's fault is reported, but not what follows from it", () => {
  const text = "Create View V As Select From Bid; Select * From V; Select a From Bid; Select item From Bid; Select #";
  expect(faults(text).map((fault) => fault.text)).toEqual(["From", "a", "#"]);
});

/** The faults of a text that is also optimized and explained. */
function messagesOf(text, sources = SOURCES) {
  const { queries, errors } = compileScript(sources + text);
  const plans = optimize(queries);
  explain(plans);
  warningsOf(plans);
  return errors.map(({ message }) => message).join();
}

const times = (count, part, separator) => Array.from({ length: count }, (_, index) => part(index)).join(separator);
const nest = (count, before, core, after) => before.repeat(count) + core + after.repeat(count);

describe("size and depth", () => {
  test.each([
    ["parentheses", (depth) => `Select ${nest(depth, "(", "price", ")")} From Bid`],
    ["calls", (depth) => `Select ${nest(depth, "Abs(", "price", ")")} From Bid`],
    ["Case", (depth) => `Select ${nest(depth, "Case When True Then ", "price", " End")} From Bid`],
    ["Not", (depth) => `Select ${nest(depth, "Not ", "True", "")} From Bid`],
    ["operators", (depth) => `Select ${nest(depth, "1 + (", "price", ")")} From Bid`],
    ["subqueries", (depth) => nest(depth, "Select item From (", "Select item From Bid", ")")],
    ["Exists", (depth) => nest(depth, "Select * From Bid Where Exists (", "Select * From Bid", ")")],
    ["patterns", (depth) => match(`price As p Pattern ${nest(depth, "(A ", "B", ")")}`)],
  ])("%s nest 190 deep, and not 210", (_, text) => {
    expect(messagesOf(text(190))).toBe("");
    expect(messagesOf(text(210))).toContain("the limit is 200");
  });

  test("every level of precedence at every level of nesting", () => {
    expect(
      messagesOf(`Select ${nest(190, "True Or True And note = note || item + price * (", "1", ")")} From Bid`),
    ).toContain("limit");
  });

  test("long lists and chains of And", () => {
    const list = times(10_000, (index) => index, ",");
    expect(
      messagesOf(
        `Select * From Bid Where item In (${list}) And ${times(2000, (index) => `price <> ${index}`, " And ")}`,
      ),
    ).toBe("");
  });

  test.each([
    ["sums", `Select ${times(5000, () => "price", "+")} From Bid`],
    ["unions", times(700, () => "Select item From Bid", " Union All ")],
    ["joins", `Select 1 From ${times(700, (index) => `Item I${index}`, ",")}`],
    [
      "views",
      `Create View V0 As Select * From Bid; ${times(700, (index) => `Create View V${index + 1} As Select * From V${index}`, ";")}`,
    ],
    ["doubled operands", `Select ${nest(60, "NullIf(", "price", ", 1)")} From Bid`],
  ])("too many %s are refused", (_, text) => expect(messagesOf(text)).toContain("which is the limit"));

  test("views that each read the one before twice take no exponential time", () => {
    const view = (index) => `Create View V${index + 1} As
      Select a + a As a From V${index} Where a > ${index} Union All Select a From V${index} Where a < ${index};`;
    const first = "Create View V0 As Select price As a From Bid [Rows 5];";
    expect(messagesOf(`${first} ${times(60, view, "")} Select * From V60 Where a = 1`)).toBe("");
  });
});

test("a damaged query gets a plan or a diagnostic, never an exception", () => {
  const sources = ["R", "S", "T"].map((name) => `Create Stream ${name} (k INT, x INT, y INT);`).join("");
  const word = fc.constantFrom(
    ...KEYWORDS,
    ...Array(6)
      .fill([..."(),*.[]1kxRS", "", "Null", "Count(*)", "'a'", "Ts(R)"])
      .flat(),
  );
  const damage = fc.tuple(fc.constantFrom(...RELATIONAL_QUERIES), fc.nat(), word);
  const results = fc
    .sample(damage, { seed: 7, numRuns: Number(process.env.CQL_DAMAGES ?? 500) })
    .map(([text, place, other]) => {
      const words = text.match(/\w+|[<>=]+|\S/g);
      return messagesOf(words.with(place % words.length, other).join(" "), sources);
    });
  expect(results).toContain("");
  expect(new Set(results).size).toBeGreaterThan(50);
});
