import { beforeAll, expect, test } from "vitest";
import { bag, elements, runBesideDuckDb } from "./query-support.ts";

const MINUTE = 60_000;

/** An aggregate over a window of bids, at the first instant and at each later one at which it changes. */
const changes = (aggregate, rangeMs, bids = "Bid") => `
  WITH instants AS (SELECT ts AS now FROM Bid UNION SELECT ts + ${rangeMs + 1} FROM Bid),
    series AS (SELECT now, ${aggregate} AS value FROM instants LEFT JOIN ${bids} ON ts BETWEEN now - ${rangeMs} AND now
               WHERE now <= (SELECT max(ts) FROM Register) GROUP BY now)
  SELECT now, value FROM series QUALIFY now = 0 OR value IS DISTINCT FROM lag(value) OVER (ORDER BY now)`;

const STREAMS = {
  expensive_auctions: "SELECT ts, item_id, seller_id, start_price FROM Open WHERE start_price > 100",
  average_bid: changes("avg(bid_price)", 10 * MINUTE),
  highest_bid: changes("max(bid_price)", 10 * MINUTE),
  early_bids: `SELECT greatest(B.ts, O.ts), item_id, bidder_id, bid_price FROM Open O JOIN Bid B USING (item_id)
               WHERE B.ts - O.ts BETWEEN ${-10 * MINUTE} AND ${5 * MINUTE}`,
  california_auctions: `SELECT O.ts, item_id, name, start_price
                        FROM Open O JOIN Register R ON user_id = seller_id AND R.ts <= O.ts
                        WHERE state = 'CA' AND start_price BETWEEN 50 AND 150
                          AND NOT EXISTS (FROM Deregister D WHERE D.user_id = seller_id AND D.ts <= O.ts)`,
  closed_auctions: "SELECT C.ts, item_id, seller_id, start_price FROM Open JOIN Close C USING (item_id)",
  closing_prices: `SELECT C.ts, item_id, greatest(start_price,
                     (SELECT max(bid_price) FROM Bid B WHERE B.item_id = C.item_id AND B.ts <= C.ts))
                   FROM Open JOIN Close C USING (item_id)`,
};

let outputs, ask;
beforeAll(async () => {
  ({ outputs, ask } = await runBesideDuckDb("auction", ["Register", "Deregister", "Open", "Close", "Bid"]));
});

test.each(Object.keys(STREAMS))("auction's %s agrees with DuckDB", async (query) => {
  const expected = bag(await ask(STREAMS[query]));
  expect(expected.length).toBeGreaterThan(10);
  expect(elements(outputs[query])).toEqual(expected);
});

test("auction's bids_last_hour takes back each count as it gives the next", async () => {
  const expected = await ask(changes("count(ts)", 60 * MINUTE, "(FROM Bid WHERE item_id BETWEEN 100 AND 200)"));
  const lines = outputs.bids_last_hour;
  const counts = (diff) => lines.filter((line) => line.diff === diff).map(({ row }) => row.bids);
  expect(expected.length).toBeGreaterThan(10);
  expect(elements(lines.filter(({ diff }) => diff === 1))).toEqual(bag(expected));
  expect(counts(-1)).toEqual(counts(1).slice(0, -1));
});
