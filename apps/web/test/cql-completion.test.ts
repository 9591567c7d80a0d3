import { readFileSync } from "node:fs";
import { compileScript } from "@millrace/shared/cql";
import { expect, test } from "vitest";
import { completeCql } from "../src/features/editor/language/cql-completion.ts";
import {
  PATTERN_FORM,
  RESULT_FORMS,
  STATEMENT_FORMS,
  WINDOW_FORMS,
} from "../src/features/editor/language/cql-forms.ts";
import { CQL_FUNCTIONS } from "../src/features/editor/language/cql-functions.ts";
import { callInCql, hoverInCql } from "../src/features/editor/language/cql-help.ts";
import { tokensOf } from "../src/features/editor/language/cql-tokens.ts";
import { plainText } from "../src/features/editor/language/snippet.ts";

const ALONE = { readable: [], parameters: [] };
const DECLARED = `CREATE STREAM Bid (item INT, price DOUBLE, "from" TEXT) TIMESTAMP BY ts;
CREATE TABLE Item (item INT PRIMARY KEY, name TEXT);
CREATE VIEW Dear AS Select item, price * 2 As twice From Bid;
`;

/** The cursor is at the ^. */
const at = (marked) => [(DECLARED + marked).replace("^", ""), (DECLARED + marked).indexOf("^")] as const;
const offered = (marked, kind) =>
  completeCql(...at(marked), ALONE)
    .suggestions.filter((each) => each.kind === kind)
    .map(({ insert }) => insert);

test.each([
  ["Select * From ^; CREATE VIEW Later AS Select * From Bid", "relation", ["Bid", "Item", "Dear"]],
  ["Select * From Bid [Now] Join It^", "relation", ["Bid", "Item", "Dear"]],
  ["Select * From Bid Join Item On true, ^", "relation", ["Bid", "Item", "Dear"]],
  ["With Top (best) As (Select Max(price) From Bid) Select ^ From Top", "column", ["best"]],
  ["Select ^ From Dear", "column", ["item", "twice"]],
  ["Select Istream(Max(^)) From Bid [Range 1 Minute]", "column", ["item", "price", '"from"']],
  ["Select b.^ From Bid [Now] As b, Item i", "column", ["item", "price", '"from"']],
  ["Select I.na^ From Bid b [Now] Left Join Item i On true", "column", ["item", "name"]],
  ["Select * From Dear d Join Item On ^", "column", ["d.item", "twice", "Item.item", "name"]],
  ["Select s.^ From (Select item As id, Count(*) From Bid Group By item) s", "column", ["id", "count"]],
  ["Select * From Item Where Exists (Select 1 From Dear Where ^", "column", ["item", "twice", "item", "name"]],
  ["Select name From Item Union Select ^ From Dear", "column", ["item", "twice"]],
  ["Select Count(*) As n From Item Group By name Having ^", "column", ["item", "name", "n"]],
  ["Select Extract(Hour From ^) From Item", "column", ["item", "name"]],
  ["Select * From Item, Dear [Partition By ^]", "column", ["item", "twice"]],
  ["Select * From Dear Match_Recognize (Pattern (A B+) Define A As ^", "relation", ["A", "B"]],
  ["Select * From Dear Match_Recognize (Measures Last(B.^) Pattern (A B+))", "column", ["item", "twice"]],
  ["Select m.^ From Dear Match_Recognize (Measures A.twice As top Pattern (A) Define A As true) m", "column", ["top"]],
  ["Select * From Nowhere; Select ^ From Item -- a ; in a comment", "column", ["item", "name"]],
  ["CREATE STREAM S (a INT, b TEXT) TIMESTAMP BY ^", "column", ["a", "b"]],
  ["Select * From Bid [Range 5 ^]", "keyword", expect.arrayContaining(["Minutes", "Slide"])],
  ["Select * From Bid [Rows 5 ^]", "keyword", ["Slide", "Range"]],
  ["Select * From Bid [^]", "form", expect.arrayContaining(["Now", "Rows ${1:10}"])],
  ["Select * ^", "keyword", expect.arrayContaining(["From"])],
  ["Select Cast(price As ^) From Bid", "type", expect.arrayContaining(["INT"])],
  ["CREATE TABLE T (a ^", "type", expect.arrayContaining(["TEXT"])],
  ["Select * From Bid Where ^", "function", expect.not.arrayContaining(["Sum($0)"])],
  ["Select 'a ^' From Bid", "column", []],
  ["Select /* ^ */ 1 From Bid", "column", []],
  ["Select price As ^ From Bid", "column", []],
])("%s offers the right %ss", (marked, kind, expected) => {
  expect(offered(marked, kind)).toEqual(expected);
});

test.each(["auction", "nexmark"])(
  "in the %s example, each name after a dot or a From is offered where it stands",
  (name) => {
    const text = readFileSync(new URL(`../../../examples/${name}/job.cql`, import.meta.url), "utf8");
    const tokens = tokensOf(text).filter(({ kind }) => kind !== "comment");
    const names = tokens.filter(
      ({ kind }, index) =>
        kind === "word" &&
        /^(\.|from|join)$/i.test(tokens[index - 1]?.text) &&
        !/^extract$/i.test(tokens[index - 4]?.text),
    );
    const missed = names.filter(({ text: word, from, to }) => {
      const { suggestions } = completeCql(text.slice(0, from) + text.slice(to), from, ALONE);
      return !suggestions.some(({ label }) => label.toLowerCase() === word.toLowerCase());
    });
    expect(names.length).toBeGreaterThan(10);
    expect(missed.map(({ from, to }) => text.slice(from - 30, to))).toEqual([]);
  },
);

test("a text that is cut off anywhere still gets an answer", () => {
  const query = `With a As (Select * From (Bid [Rows 1] Join Item Using (item))) Select Rank() Over (Order By "from"), x::INT
    From a Match_Recognize (Pattern (A) Define A As :p)) ]; CREATE STREAM S (a INT) GENERATE 1 ROWS AS (n As a)`;
  for (let length = 0; length <= query.length; length++) {
    const [text, offset] = at(`${query.slice(0, length)}^`);
    expect(completeCql(text, offset, ALONE).to).toBe(offset);
    expect(() => [hoverInCql(text, offset - 1, ALONE), callInCql(text, offset)]).not.toThrow();
  }
});

test("every form compiles as it is offered, and the compiler knows every function", () => {
  const from = "From Events";
  const script = [
    ...STATEMENT_FORMS.map(plainText),
    ...WINDOW_FORMS.map((form) => `Select * ${from} [${plainText(form)}];`),
    ...RESULT_FORMS.map((form) => `Select ${plainText(form)} ${from} [Now];`),
    `Select * ${from} ${plainText(PATTERN_FORM)};`,
  ].join("\n");
  expect(compileScript(script).errors).toEqual([]);

  const complaintOf = (name) => compileScript(`${DECLARED}Select ${name}(price) From Bid`).errors[0]?.message ?? "";
  const unknown = complaintOf("Nonesuch").replace("Nonesuch", "");
  const names = CQL_FUNCTIONS.flatMap(({ name, synonyms }) => [name, ...synonyms]);
  expect(unknown).toMatch(/function/);
  expect(names.filter((name) => complaintOf(name).replace(name, "") === unknown)).toEqual([]);
});

test("hovers and signatures tell of what is under the cursor", () => {
  const hover = (marked) => hoverInCql(...at(marked), ALONE)?.code;
  expect(hover("Select ^twice From Dear")).toBe("twice DOUBLE");
  expect(hover("Select * From ^Item")).toBe("Item (item INT, name TEXT)");
  expect(hover("Select ^substr(name, 1) From Item")).toBe("Substring(text, start [, count])");
  expect(hover("^Select * From Item")).toBeUndefined();

  const { called, parameters, active } = callInCql(...at("Select Lpad(Concat(a, b), (1 + ^"));
  expect(parameters.map((span) => called.signature.slice(...span))).toEqual(["text", "length", "fill"]);
  expect(active).toBe(1);
});
