import { PassThrough } from "node:stream";
import { vi } from "vitest";
import { seededRandom } from "../support/faulty-disk.ts";
import { compile, jobOf, range } from "../support/run-job.ts";

/** Two streams with slack, ticks, every plain operator, a table, and two outputs. */
export const shop = await compile(
  jobOf(`
const columns = { ts: t.int, item: t.text, count: t.int };
const sales = j.stream("sales", columns, { time: "ts", slack: "20ms" });
const returns = j.stream("returns", columns, { time: "ts" });
sales.generator("busy", { events: 1000 }, (draw) => ({ ts: draw.index * 2 + draw.int(0, 25), item: draw.pick(["a", "b", "c"]), count: draw.int(0, 9) }));
const stock = j.table("stock", { key: { item: t.text }, columns: { sold: t.int.default(0) } });
sales
  .filter((e) => e.count !== 0)
  .flatMap(columns, (e) => { if (e.count === 7) throw new Error("seven"); return e.count > 7 ? [{ ...e }, { ...e, count: 1 }] : [{ ...e }]; })
  .union(returns.map(columns, (e) => ({ ts: e.ts, item: e.item, count: -e.count })))
  .map({ ...columns, id: t.text }, (e, c) => ({ ts: e.ts, item: e.item, count: e.count, id: c.id }))
  .transact("count", { access: (op) => ({ sold: op.modify(stock, (e) => e.item, (row, e) => (row.sold += e.count)) }) })
  .output("counted");
j.ticks("50ms").output("ticks");
`),
);

/** Some events are late, some don't fit, and one is dated far ahead. */
export function shopEvents(seed, count = 600) {
  const random = seededRandom(seed);
  const below = (limit) => Math.floor(random() * limit);
  const event = (ts) => ({ ts, item: `item${below(20)}`, count: below(60) === 0 ? "many" : below(10) });
  const sales = range(count, (at) => event(at * 3 + below(30)));
  sales[count >> 1].ts = 4e12;
  return { sales, returns: range(count / 3, (at) => event(at * 9)) };
}

export const csvOf = (events) => `ts,item,count\n${events.map((e) => `${e.ts},${e.item},${e.count}\n`).join("")}`;

/** Passes its one stream on. */
export const relay = (options = '{ time: "ts" }') =>
  compile(jobOf(`j.stream("in", { ts: t.int }, ${options}).output("out");`));

/** A connector that a test drives. */
export function testSource(label = "test source") {
  const queue = new PassThrough({ objectMode: true });
  const seen = { after: [], acknowledged: [], isClosed: false };
  const source = {
    label,
    read(after) {
      seen.after.push(after);
      return queue;
    },
    async close() {
      seen.isClosed = true;
      queue.end();
    },
  };
  const send = (times, more = {}) =>
    queue.write({
      rows: { length: times.length, columns: [Float64Array.from(times)] },
      acknowledge: () => seen.acknowledged.push(...times),
      ...more,
    });
  return { input: { kind: "source", source }, send, end: () => queue.end(), seen };
}

export const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 2 });
