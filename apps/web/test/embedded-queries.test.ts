import { expect, test } from "vitest";
import { completeCql } from "../src/features/editor/language/cql-completion.ts";
import { embeddedQueriesOf, syntaxErrorsIn } from "../src/features/editor/language/embedded-queries.ts";

const readable = (name, column, isView = false) => {
  return {
    name,
    yields: "stream",
    key: [],
    isView,
    columns: [{ name: column, type: { kind: "int", nullable: false } }],
  };
};
const DESCRIPTION = {
  params: [{ name: "limit" }],
  queryable: [
    readable("orders", "sku"),
    readable("pay", "paid"),
    readable("q", "a", true),
    readable("later", "b", true),
  ],
};
const DECLARED = 'const orders = j.stream("orders", ORDER).generator("g", {}, () => x.map(y));\n';

function offered(marked, kind) {
  const source = DECLARED + marked.replace("^", "");
  const offset = DECLARED.length + marked.indexOf("^");
  const query = embeddedQueriesOf(source).find(({ from, to }) => from <= offset && offset <= to);
  const { suggestions } = completeCql(query.text, offset - query.from, query.surroundingsIn(DESCRIPTION));
  return suggestions.filter((each) => each.kind === kind).map(({ label }) => label);
}

test.each([
  ['j.query("q", { a: t.int, b: t.decimal(4, 2) }, "Select * From ^")', "relation", ["orders", "pay"]],
  ['j.query("new", {}, `Select *\nFrom ^', "relation", ["orders", "pay", "q", "later"]],
  ['const TEXT: string = `Select ^ From pay`; j.query("q", {}, TEXT);', "column", ["paid"]],
  ['orders.filter((e) => e.a > 1).query("q", {}, "Select ^ From input")', "column", ["sku"]],
  [
    'const paid = orders\n.transact("pay", { a: f(1) });\nreturn paid\n  .query("q", {}, "Select ^ From input")',
    "column",
    ["paid"],
  ],
  [
    'orders.map({ half: t.float, cost: t.decimal(9, 2) }, f).query("q", {}, "Select ^ From input")',
    "column",
    ["half", "cost"],
  ],
  ['j.query("q", {}, "Select ^ From o", { from: { o: orders, other: pay } })', "column", ["sku"]],
  [
    'j.query("q", {}, `Select * From pay [Rows ${size}] Where paid > :^`, { values: { least: 1 } })',
    "parameter",
    [":least", ":limit"],
  ],
  ['j.query("q", {}, "Select \\"pay\\".sku,\\n pay.^ From pay")', "column", ["paid"]],
])("%s offers the right %ss", (marked, kind, expected) => {
  expect(offered(marked, kind)).toEqual(expected);
});

test("only a query's text is taken for CQL", () => {
  const source = `// j.query("a", {}, "in a comment")
    const odd = /["'\`]/, half = 1 / 2, text = "j.query('b', {}, 'in a string')"; /* don't */
    s.invoke("c", { sql: "SELECT 1" }).query("d", { x: t.enum(",", ")") }, 'Select 4 / 2');`;
  expect(embeddedQueriesOf(source).map(({ text }) => text)).toEqual(["Select 4 / 2"]);
});

test.each([
  ['j.query("q", {}, "Select a From s Where Group By a")', ["By"]],
  ['const TEXT = `Select a,\nFrom s`; j.query("q", {}, TEXT); j.query("r", {}, TEXT);', ["From"]],
  ['j.query("q", {}, "Select unknown From anywhere [Rows :size] Where name = :name", { values })', []],
  ['j.query("q", {}, "Select a From " + name)', []],
  ['const START = "Select a From "; j.query("q", {}, START + name)', []],
  ['const TEXT = "Select a From ".concat(name); j.query("q", {}, TEXT)', []],
  ['j.query("q", {}, `Select a From ${name} ${window}`)', []],
  ['j.query("q", {}, "Select a, -- first\\n b From s")', []],
])("%s has errors of syntax at %j", (source, expected) => {
  expect(syntaxErrorsIn(source).map(({ at }) => source.slice(at.from, at.to))).toEqual(expected);
});
