import { describeJob, JobError, UsageError } from "@millrace/engine";
import { expect, test } from "vitest";
import { compile, jobOf, observe } from "./support/run-job.ts";

const refusalOf = (source) =>
  compile(source)
    .then((compiled) => describeJob(compiled))
    .catch((thrown) => thrown);

const START = `const cells = j.table("cells", { key: { id: t.int }, columns: { value: t.int.default(0) } });
  const events = j.stream("in", { id: t.int }); const count = (op) => ({ n: op.modify(cells, () => 0, (row) => ++row.value) });`;
const EXPIRING = `const holds = j.table("holds", { key: { id: t.int }, columns: { until: t.int }, expires: "until" });`;

test.each([
  ["a syntax error", "const = 1;", /Expected/],
  ["a throw while building", 'throw new Error("not today");', /not today/],
  [
    "an operator downstream of another on its table",
    'events.transact("first", { access: count }).filter(() => true).transact("second", { access: count });',
    /first.*second|second.*first/s,
  ],
  ["two tables of one name", 'j.table("cells", { key: { id: t.int }, columns: {} });', /cells/],
  ["two streams of one name", 'j.stream("in", { id: t.int });', /"in"/],
  ["two outputs of one name", 'events.output("twice"); events.output("twice");', /twice/],
  ["a float as a key", 'j.table("bad", { key: { ratio: t.float }, columns: {} });', /ratio/],
  ["a table without a key", 'j.table("bad", { key: {}, columns: {} });', /key/],
  ["a list in a table", 'j.table("bad", { key: { id: t.int }, columns: { tags: t.list(t.text) } });', /tags/],
  [
    "expiry by a text column",
    'j.table("bad", { key: { id: t.int }, columns: { note: t.text }, expires: "note" });',
    /note/,
  ],
  ["a time column that isn't there", 'j.stream("bad", { id: t.int }, { time: "when" });', /when/],
  ["a union of different columns", 'events.union(j.stream("other", { name: t.text }));', /columns/],
  ["expired rows of a table without expiry", 'cells.expired.output("gone");', /expires/],
  [
    "two transactions on one expiry",
    `${EXPIRING} holds.expired.transact("a", { access: count }); holds.expired.transact("b", { access: count });`,
    /holds/,
  ],
  [
    "a list within a list",
    'events.transact("x", { access: (op) => void op.each(() => [], (op) => void op.each(() => [], count)) });',
    /nest|each/,
  ],
  [
    "a result that hides the context's time",
    'events.transact("x", { access: (op) => void op.using({ time: count(op).n }).read(cells, () => 0) });',
    /time/,
  ],
  [
    "a handle of another operator",
    'let n; events.transact("a", { access: (op) => ({ n } = count(op)) }); events.transact("b", { access: (op) => void op.using({ n }).read(cells, () => 0) });',
    /"n"|handle/,
  ],
  ["a duration that is none", 'j.ticks("soon");', /soon/],
  ["ticks without a gap", "j.ticks(0);", /tick/i],
])("%s is refused at its line", async (_, line, message) => {
  const error = await refusalOf(jobOf(`${START}\n${line}`));
  expect(error).toBeInstanceOf(JobError);
  expect(error.diagnostics[0]).toMatchObject({
    message: expect.stringMatching(message),
    location: { file: "job.ts", line: 4 },
  });
});

test("a file that exports no job is refused", async () => {
  const error = await refusalOf("export const answer = 42;");
  expect(error).toBeInstanceOf(JobError);
  expect(error.message).toMatch(/export default/);
});

test.each([
  [{ params: {} }, /limit/],
  [{ params: { limit: "many" } }, /limit.*many|many.*limit/s],
  [{ params: { limit: "1", limti: "1" } }, /limti/],
  [{ inputs: { nowhere: [] } }, /nowhere/],
  [{ settings: { threads: 0 } }, /threads/],
  [{ settings: { strategy: "fastest" } }, /strategy/],
])("a run with %j is refused at once", async (options, message) => {
  const compiled = await compile(`import { job, t } from "millrace";
    export default job("test", { params: { limit: t.int } }, (j) => j.stream("in", { id: t.int }).output("out"));`);
  const start = () => observe(compiled, { params: { limit: "1" }, inputs: { in: [] }, ...options });
  expect(start).toThrow(UsageError);
  expect(start).toThrow(message);
});
