/**
 * Each request reads several records and writes their sum, modulo a prime, to the first.
 *
 * The parameter `variant` says what a request's `extra` keys add to the sum: their values (`plain`), every value
 * that they were given in the recent past (`window`), or the record that each one's value names (`computed`).
 */
import { job, t, type Handle, type Operations, type Row } from "millrace";

const PRIME = 1_000_003;

const REQUEST = { ts: t.int, keys: t.list(t.int), extra: t.list(t.int).default([]) };
type Request = Row<typeof REQUEST>;
type KeyList = (request: Request) => readonly number[];
type Terms = readonly { readonly value: number }[];

const PARAMS = {
  variant: t.enum("plain", "window", "computed").default("plain"),
  /** How many records there are. */
  records: t.int.default(10_000),
  /** How far a window reaches back, in units of `ts`. */
  window: t.int.default(1000),
};

export default job("grepsum", { params: PARAMS }, (j, params) => {
  const requests = j.stream("requests", REQUEST, { time: "ts" });
  const records = j.table("records", { key: { id: t.int }, columns: { value: t.int.default(1) } });

  function readValues(op: Operations<Request>, list: KeyList): Handle<Terms> {
    return op.each(list, (op) => ({ value: op.read(records, (_, c) => c.item, valueOf) }));
  }

  function readWindows(op: Operations<Request>, list: KeyList): Handle<Terms> {
    return op.each(list, (op) => ({
      value: op.window(
        records,
        (_, c) => c.item,
        params.window,
        (versions) => versions.reduce((sum, { row }) => sum + (row?.value ?? 0), 0),
      ),
    }));
  }

  function followPointers(op: Operations<Request>, list: KeyList): Handle<Terms> {
    return op.each(list, (op) => {
      const pointer = op.read(records, (_, c) => c.item, valueOf);
      const value = op.using({ pointer }).read(records, { computed: (_, c) => c.pointer % params.records }, valueOf);
      return { pointer, value };
    });
  }

  const readExtra = { plain: readValues, window: readWindows, computed: followPointers }[params.variant];

  requests
    .transact("sum", {
      access: (op) => {
        const values = readValues(op, (request) => request.keys);
        const extra = readExtra(op, (request) => request.extra);
        const sum = op.using({ values, extra }).modify(
          records,
          (request) => request.keys[0],
          (record, _, c) => (record.value = (total(c.values) + total(c.extra)) % PRIME),
        );
        return { values, extra, sum };
      },
      output: { sum: t.int.nullable },
      postprocess: (_, outcome) => ({ sum: outcome.committed ? outcome.values.sum : null }),
    })
    .output("results");

  const settings = { reads: t.int.default(4), skew: t.float.default(0.2), extraEvery: t.int.default(100) };
  const extraKeys = { plain: 0, window: 100, computed: 1 }[params.variant];
  requests.generator("random", { events: 200_000, settings }, (draw, { reads, skew, extraEvery }) => {
    const drawKeys = (length: number): number[] => Array.from({ length }, () => draw.zipf(params.records, skew));
    return { ts: draw.index, keys: drawKeys(reads), extra: drawKeys(draw.index % extraEvery === 0 ? extraKeys : 0) };
  });
});

function valueOf(record: { readonly value: number }): number {
  return record.value;
}

function total(terms: Terms): number {
  return terms.reduce((sum, term) => sum + term.value, 0);
}
