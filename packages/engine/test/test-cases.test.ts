import { acceptTestCase, formatTestCase, makeTestCase, parseTestCase, runTestCase } from "@millrace/engine";
import { beforeAll, expect, test } from "vitest";
import { compile, jobOf, observe } from "./support/run-job.ts";

const SHOP = jobOf(`
  const stock = j.table("stock", { key: { sku: t.text }, columns: { free: t.int.default(3) } });
  j.stream("orders", { sku: t.text, qty: t.int }).transact("buy", {
    access: (op) => ({
      left: op.modify(stock, (e) => e.sku, (row, e) => (row.free < e.qty ? abort("sold out") : (row.free -= e.qty))),
    }),
  }).output("out");`);

async function caseOf(source, inputs, batchSize) {
  const compiled = await compile(source);
  const settings = { strategy: "serial", threads: 1, batchSize };
  const { run } = await observe(compiled, { inputs, settings, retainBytes: 2 ** 20 }).result;
  const made = makeTestCase(compiled, {}, run.retained.serialize(run.retained.ids().at(-1)), "last");
  return parseTestCase(formatTestCase(made), "last.case.json");
}

let shopCase;
const verdictOn = async (from, to) => runTestCase(await compile(SHOP.replaceAll(from, to)), shopCase);

beforeAll(async () => {
  const orders = ["a", "c", "a", "b"].map((sku) => ({ sku, qty: 2 }));
  shopCase = await caseOf(SHOP, { orders }, 2);
});

test("a case has the rows that its batch used, as they were before it", () => {
  expect(shopCase.state).toEqual([
    { table: "stock", key: { sku: "a" }, row: { free: 1 } },
    { table: "stock", key: { sku: "b" }, row: null },
  ]);
  expect(shopCase.expected).toEqual({
    transactions: [
      {
        operator: "buy",
        cause: 1,
        outcome: "aborted",
        reason: "sold out",
        output: { committed: false, reason: "sold out" },
      },
      { operator: "buy", cause: 2, outcome: "committed", output: { committed: true, reason: null } },
    ],
    changes: [{ table: "stock", key: { sku: "b" }, row: { free: 1 } }],
  });
});

test("edited code fails at the event and the row that differ, until it is accepted", async () => {
  const edited = await compile(SHOP.replace("row.free < e.qty", "row.free < 1"));
  expect(runTestCase(edited, shopCase)).toMatchObject({
    passed: false,
    differences: [
      {
        subject: "event 1 in buy",
        event: '{"sku":"a","qty":2}',
        expected: 'aborted with "sold out", output {"committed":false,"reason":"sold out"}',
        actual: 'committed, output {"committed":true,"reason":null}',
      },
      { subject: 'stock {"sku":"a"}', expected: "unchanged", actual: '{"free":-1}' },
    ],
  });
  expect(runTestCase(edited, acceptTestCase(edited, shopCase)).passed).toBe(true);
});

test("a row that the case lacks is named", async () => {
  const { unknownRows } = await verdictOn("(e) => e.sku", '() => "c"');
  expect(unknownRows).toEqual(['stock {"sku":"c"}']);
});

test("a case follows a declared rename, and says why it can't run otherwise", async () => {
  expect((await verdictOn('"buy", {', '"sell", { renamedFrom: "buy",')).passed).toBe(true);
  expect((await verdictOn('"buy"', '"sell"')).failure).toMatch(/no transact operator "buy"/);
  expect((await verdictOn("qty: t.int", "qty: t.int, price: t.int")).failure).toBe(
    "Event 1 doesn't fit this code: price: it has no value",
  );
  expect((await verdictOn("qty: t.int", "qty: t.int, price: t.int.default(0)")).passed).toBe(true);
});

test("values that JSON would change come back exactly", async () => {
  const columns = "{ big: t.bigint, floats: t.list(t.float.nullable), at: t.list(t.timestamp), text: t.text.nullable }";
  const source = jobOf(`j.stream("events", ${columns}).transact("show", {
    access: () => ({}),
    output: { seen: t.text },
    postprocess: (e) => ({ seen: [e.big, e.floats.map((x) => (x === 0 ? 1 / x : String(x))), e.at, JSON.stringify(e.text)].join(" ") }),
  });`);
  const event = { big: 2n ** 63n - 1n, floats: [NaN, -0, Infinity, null, 0.1], at: [1, -8e15, 8e15], text: "" };
  const { expected } = await caseOf(source, { events: [event] }, 1);
  expect(expected.transactions[0].output.seen).toBe(
    '9223372036854775807 NaN,-Infinity,Infinity,null,0.1 1,-8000000000000000,8000000000000000 ""',
  );
});

test.each([
  ["{", /^x isn't JSON/],
  ["[]", /^x isn't a test case/],
  ['{"format":"millrace-test-case","version":2}', /format 2, and this release reads 1: upgrade/],
  ['{"format":"millrace-test-case","version":1,"name":"n","job":"j","events":[{}]}', /^x, at events\.0\.operator: /],
])("%s is refused with its cause", (text, message) => {
  expect(() => parseTestCase(text, "x")).toThrow(message);
});
