import { beforeAll, expect, test } from "vitest";
import { bag, contents, elements, runBesideDuckDb } from "./query-support.ts";

const format = (pattern) => `strftime(epoch_ms(date_time), '${pattern}')`;
const DAY = format("%Y-%m-%d");
const BID = "date_time, auction, bidder";
const TUMBLED = "(SELECT *, date_time // 10000 * 10000 + 10000 AS closes FROM Bid)";
const VALID = "Auction A JOIN Bid B ON A.id = B.auction AND B.date_time BETWEEN A.date_time AND A.expires";
const WINNERS = `(SELECT DISTINCT ON (id) A.*, bidder, price, B.date_time AS bid_time, B.extra AS bid_extra
                  FROM ${VALID} ORDER BY id, price DESC, B.date_time)`;
const banded = (count) =>
  ["true", "price < 10000", "price BETWEEN 10000 AND 999999", "price >= 1000000"]
    .map((band) => `${count} FILTER (${band})`)
    .join();
const STATISTICS = ["count(*)", "count(DISTINCT bidder)", "count(DISTINCT auction)"].map(banded).join();

/** Every element, its timestamp first, worked out at once from the whole input. */
const STREAMS = {
  q0: `SELECT ${BID}, price, date_time, extra FROM Bid`,
  q1: `SELECT ${BID}, (0.908 * price)::DOUBLE, date_time, extra FROM Bid`,
  q2: "SELECT date_time, auction, price FROM Bid WHERE auction % 123 = 0",
  q3: `SELECT greatest(A.date_time, P.date_time), name, city, state, A.id FROM Auction A, Person P
       WHERE seller = P.id AND category = 10 AND state IN ('OR', 'ID', 'CA')`,
  q5: `SELECT date_time // 2000 * 2000 + hop AS closes, auction, count(*) AS bids
       FROM Bid, generate_series(2000, 10000, 2000) hops(hop) GROUP BY closes, auction
       QUALIFY bids = max(bids) OVER (PARTITION BY closes)`,
  q7: `SELECT closes, auction, price, bidder, date_time, extra FROM ${TUMBLED}
       QUALIFY price = max(price) OVER (PARTITION BY closes)`,
  q8: `SELECT DISTINCT P.date_time // 10000 * 10000 + 10000, P.id, name FROM Person P, Auction A
       WHERE seller = P.id AND P.date_time // 10000 = A.date_time // 10000`,
  q10: `SELECT ${BID}, price, date_time, extra, ${DAY}, ${format("%H:%M")} FROM Bid`,
  q11: `WITH gaps AS (SELECT *, date_time - lag(date_time) OVER (PARTITION BY bidder ORDER BY date_time) AS gap FROM Bid),
          sessions AS (SELECT *, count(*) FILTER (gap > 10000) OVER (PARTITION BY bidder ORDER BY date_time) AS n FROM gaps)
        SELECT max(date_time) + 10001 AS ends, bidder, count(*), min(date_time), max(date_time)
        FROM sessions GROUP BY bidder, n HAVING ends <= (SELECT max(date_time) FROM Bid)`,
  q12: `SELECT closes, bidder, count(*) FROM ${TUMBLED} GROUP BY ALL`,
  q13: `SELECT ${BID}, price, date_time, 'value' || auction % 10000 FROM Bid`,
  q14: `SELECT ${BID}, (0.908 * price)::DOUBLE AS euros, 'dayTime', date_time, extra, len(string_split(extra, 'c')) - 1
        FROM Bid WHERE euros > 1e6 AND euros < 5e7`,
  q20: `SELECT greatest(A.date_time, B.date_time), B.*, A.* EXCLUDE (id) FROM Bid B, Auction A
        WHERE auction = id AND category = 10`,
  q21: `SELECT ${BID}, price, channel,
          coalesce((list_position(['Apple', 'Google', 'Facebook', 'Baidu'], channel) - 1)::TEXT,
                   string_split(url, '&channel_id=')[2]) AS id
        FROM Bid WHERE id IS NOT NULL`,
  q22: `SELECT ${BID}, price, channel, parts[4], parts[5], parts[6] FROM (SELECT *, string_split(url, '/') AS parts FROM Bid)`,
};

/** The contents at the end. */
const RELATIONS = {
  q4: `SELECT category, avg(price) FROM ${WINNERS} GROUP BY ALL`,
  q6: `SELECT seller, list_avg(list(price ORDER BY expires DESC, id DESC)[:10]) FROM ${WINNERS} GROUP BY seller`,
  q9: `FROM ${WINNERS}`,
  q15: `SELECT ${DAY}, ${STATISTICS} FROM Bid GROUP BY ALL`,
  q16: `SELECT channel, ${DAY}, max(${format("%H:%M")}), ${STATISTICS} FROM Bid GROUP BY ALL`,
  q17: `SELECT auction, ${DAY}, ${banded("count(*)")}, min(price), max(price), avg(price), sum(price) FROM Bid GROUP BY ALL`,
  q18: "SELECT DISTINCT ON (bidder, auction) * FROM Bid ORDER BY date_time DESC",
  q19: "SELECT *, row_number() OVER (PARTITION BY auction ORDER BY price DESC, date_time) AS n FROM Bid QUALIFY n <= 10",
};

let outputs, ask;
beforeAll(async () => {
  ({ outputs, ask } = await runBesideDuckDb("nexmark", ["Person", "Auction", "Bid"]));
});

test.each(Array.from({ length: 23 }, (_, number) => `q${number}`))("nexmark %s agrees with DuckDB", async (query) => {
  const expected = bag(await ask(STREAMS[query] ?? RELATIONS[query]));
  expect(expected.length).toBeGreaterThan(0);
  expect((query in STREAMS ? elements : contents)(outputs[query])).toEqual(expected);
});
