/**
 * Buyers bid for items while sellers reprice and restock whole lists of them.
 *
 * This is the Online Bidding workload. Three operators share one table, and their transactions still take effect in
 * the order of the requests.
 */
import { abort, job, t, type NewRow, type Outcome, type Row } from "millrace";

const REQUEST = {
  ts: t.int,
  kind: t.enum("buy", "reprice", "restock"),
  /** What to buy. */
  item: t.int.default(0),
  /** What to reprice or restock. */
  items: t.list(t.int).default([]),
  /** The bid, or the new asking price. */
  price: t.int.default(0),
  quantity: t.int.default(0),
};

const RESULT = { kind: REQUEST.kind, committed: t.bool, reason: t.text.nullable };

export default job("bidding", (j) => {
  const requests = j.stream("requests", REQUEST, { time: "ts" });
  const items = j.table("items", { key: { id: t.int }, columns: { ask: t.int.default(50), stock: t.int.default(20) } });

  const purchases = requests
    .filter((request) => request.kind === "buy")
    .transact("buy", {
      access: (op) => ({
        left: op.modify(
          items,
          (bid) => bid.item,
          (item, bid) => {
            if (bid.price < item.ask) return abort("bid too low");
            if (bid.quantity > item.stock) return abort("out of stock");
            return (item.stock -= bid.quantity);
          },
        ),
      }),
      output: RESULT,
      postprocess: report,
    });

  const repricings = requests
    .filter((request) => request.kind === "reprice")
    .transact("reprice", {
      access: (op) => ({
        items: op.each(
          (request) => request.items,
          (op) => ({
            ask: op.modify(
              items,
              (_, c) => c.item,
              (item, request) => (item.ask = request.price),
            ),
          }),
        ),
      }),
      output: RESULT,
      postprocess: report,
    });

  const restockings = requests
    .filter((request) => request.kind === "restock")
    .transact("restock", {
      access: (op) => ({
        items: op.each(
          (request) => request.items,
          (op) => ({
            stock: op.modify(
              items,
              (_, c) => c.item,
              (item, request) => (item.stock += request.quantity),
            ),
          }),
        ),
      }),
      output: RESULT,
      postprocess: report,
    });

  purchases.union(repricings, restockings).output("results");

  const settings = { items: t.int.default(10_000), skew: t.float.default(0.6), listLength: t.int.default(20) };
  requests.generator("market", { events: 200_000, settings }, (draw, { items, skew, listLength }) => {
    const ts = draw.index;
    const drawItem = (): number => draw.zipf(items, skew);
    if (draw.chance(0.75))
      return { ts, kind: "buy", item: drawItem(), price: draw.int(30, 100), quantity: draw.int(1, 20) };
    const list = Array.from({ length: listLength }, drawItem);
    if (draw.chance(0.5)) return { ts, kind: "reprice", items: list, price: draw.int(20, 80) };
    return { ts, kind: "restock", items: list, quantity: draw.int(1, 3) };
  });
});

function report({ kind }: Row<typeof REQUEST>, outcome: Outcome): NewRow<typeof RESULT> {
  return { kind, committed: outcome.committed, reason: outcome.committed ? null : outcome.reason };
}
