// A family of partitioned jobs with every kind of operation, and what each should do, as a plain loop.
import { kafkaPartition } from "./kafka-partition.ts";

export const KINDS = ["move", "point", "follow", "recent", "spread", "hold", "rekey", "nothing"];
const [WINDOW, WITHIN, START] = [20, 15, 10];

/** Keys are small numbers, which the job holds as `type`. */
export const keyAs = (type, key) => ({ int: Number, bigint: BigInt, text: String })[type](key);

export const sourceOf = ({ count, type, dedupes }) => `
import { abort, job, t } from "millrace";
export default job("ledger", { partitions: ${count} }, (j) => {
  const K = t.${type}, toKey = ${{ int: "Number", bigint: "BigInt", text: "String" }[type]};
  const EVENT = { at: t.int, k: K, other: K, kind: t.text, n: t.int };
  const cells = j.table("cells", { key: { k: K }, columns: { sum: t.int.default(${START}), next: t.int.default(0) }, partitionBy: "k" });
  const pairs = j.table("pairs", { key: { n: t.int, k: K }, columns: { hits: t.int.default(0) }, partitionBy: "k" });
  const holds = j.table("holds", { key: { k: K }, columns: { to: K, until: t.int }, expires: "until", partitionBy: "k" });
  const rates = j.table("rates", { key: { k: K }, columns: { rate: t.int } });
  const result = {
    output: { k: K, outcome: t.text },
    postprocess: ({ k }, r) => {
      const { table, key, partition, eventPartition } = r.data ?? {};
      const where = table ? " " + [table, key.k, partition, eventPartition] : "";
      return { k, outcome: (r.duplicate ? "again " : "") + (r.committed ? "done" : r.reason + where) };
    },
  };
  j.stream("events", EVENT, { time: "at", partitionBy: "k" })
    .map(EVENT, (e) => ({ ...e, k: e.kind === "rekey" ? e.other : e.k }))
    ${dedupes ? `.dedupe((e) => (e.kind === "nothing" ? "" + e.k : e.n), ${WITHIN})` : ""}
    .transact("apply", {
      access: (op) => {
        const on = (...kinds) => op.when((e) => kinds.includes(e.kind));
        on("move", "rekey").modify(cells, (e) => e.k, (row, e) => void ((row.sum -= e.n) < 0 && abort("empty")));
        on("move").modify(cells, (e) => e.other, (row, e) => void (row.sum += e.n));
        const rate = on("point").read(rates, (e) => e.other, (row) => row.rate);
        on("point").using({ rate }).modify(cells, (e) => e.k, (row, e, c) => { row.next = Number(e.other); row.sum += c.rate; });
        const next = on("follow").read(cells, (e) => e.k, (row) => row.next);
        on("follow").using({ next }).modify(cells, { computed: (_, c) => toKey(c.next) }, (row) => void row.sum++);
        const seen = on("recent").window(cells, (e) => e.other, ${WINDOW}, (versions) => versions.length);
        on("recent").using({ seen }).modify(cells, (e) => e.k, (row, _, c) => void (row.sum += c.seen));
        on("spread").each((e) => [e.k, e.other], (op) => ({
          hit: op.modify(pairs, (e, c) => ({ n: e.n % 3, k: c.item }), (row) => ++row.hits),
        }));
        on("hold").write(holds, (e) => e.k, (e, c) => ({ to: e.other, until: c.time + 1 + e.n }));
      },
      ...result,
    })
    .output("out");
  holds.expired
    .transact("release", { access: (op) => void op.modify(cells, (hold) => hold.to, (row) => void (row.sum += 5)), ...result })
    .output("released");
});`;

class Abort extends Error {}

/** Table rows by their key's text, and the outputs as `time key outcome`. Events come in time order. */
export function model({ count, type, dedupes }, events) {
  const place = (key) => kafkaPartition(key, count);
  let state = { cells: {}, pairs: {}, holds: {}, writes: [], due: {} };
  const outputs = { out: [], released: [] };
  const firsts = new Map();
  let moved = 0;

  function transact(at, k, work) {
    const draft = structuredClone(state);
    const reach = (table, key) => {
      if (place(key) !== place(k))
        throw new Abort(`crosses partitions: ${table} ${[table, key, place(key), place(k)]}`);
    };
    const cell = (key) => {
      reach("cells", key);
      if (!draft.writes.slice(state.writes.length).some((write) => write.key === key)) draft.writes.push({ key, at });
      return (draft.cells[key] ??= { sum: START, next: 0 });
    };
    try {
      work(draft, cell, reach);
    } catch (error) {
      if (error instanceof Abort) return error.message;
      throw error;
    }
    state = draft;
    return "done";
  }

  function expire(now) {
    const inKeyOrder = (a, b) => (keyAs(type, a) < keyAs(type, b) ? -1 : 1);
    const due = Object.entries(state.due).filter(([, until]) => until <= now);
    for (const [k, until] of due.sort((a, b) => a[1] - b[1] || inKeyOrder(a[0], b[0]))) {
      delete state.due[k];
      const outcome = transact(until, k, (draft, cell) => {
        cell(Number(draft.holds[k].to)).sum += 5;
        delete draft.holds[k];
      });
      outputs.released.push(`${until} ${k} ${outcome}`);
    }
  }

  const apply = ({ at, k, other, kind, n }) =>
    transact(at, k, (draft, cell, reach) => {
      if ((kind === "move" || kind === "rekey") && (cell(k).sum -= n) < 0) throw new Abort("empty");
      if (kind === "move") cell(other).sum += n;
      if (kind === "point") Object.assign(cell(k), { next: other, sum: cell(k).sum + other + 1 });
      if (kind === "follow") cell(draft.cells[k]?.next ?? 0).sum++;
      if (kind === "recent") {
        reach("cells", other);
        cell(k).sum += state.writes.filter((write) => write.key === other && write.at >= at - WINDOW).length;
      }
      for (const item of kind === "spread" ? [k, other] : []) {
        reach("pairs", item);
        (draft.pairs[`${n % 3},${item}`] ??= { hits: 0 }).hits++;
      }
      if (kind === "hold") {
        const until = at + 1 + n;
        if (draft.holds[k]?.until !== until) draft.due[k] = until;
        draft.holds[k] = { to: keyAs(type, other), until };
      }
    });

  for (const given of events) {
    expire(given.at);
    const event = given.kind === "rekey" ? { ...given, k: given.other } : given;
    if (place(event.k) !== place(given.k)) {
      moved++;
      continue;
    }
    const id = `${place(event.k)} ${event.kind === "nothing" ? `key ${event.k}` : event.n}`;
    const isRepeat = dedupes && firsts.get(id)?.at >= event.at - WITHIN;
    if (!isRepeat) firsts.set(id, { at: event.at, outcome: apply(event) });
    outputs.out.push(`${event.at} ${event.k} ${isRepeat ? "again " : ""}${firsts.get(id).outcome}`);
  }
  const { cells, pairs, holds } = state;
  return { tables: { cells, pairs, holds }, outputs, moved };
}
