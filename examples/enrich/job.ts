/**
 * Enriches each event from a database, or archives it there.
 *
 * The same SQL runs on the embedded SQLite and, with --database, on PostgreSQL.
 *
 *   --set mode=lookup    reads the event's item (the default)
 *   --set mode=join      joins the item with its maker, the maker's country and the item's reviews
 *   --set mode=archive   stores the event, and counts the item's views, in one transaction
 */
import { job, t } from "millrace";

const params = {
  rows: t.int.default(1000),
  mode: t.enum("lookup", "join", "archive").default("lookup"),
};

/** Gives the statement that follows a table `numbers`, with `n` from 1 to `:name`. */
const upTo = (name: string): string =>
  `WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < :${name})`;

export default job("enrich", { params }, (j, { rows, mode }) => {
  if (rows < 1) throw new RangeError("rows must be at least 1");

  j.prepareDatabase(
    [
      "DROP TABLE IF EXISTS enrich_items",
      `CREATE TABLE enrich_items (
         id BIGINT PRIMARY KEY, name TEXT NOT NULL, price DECIMAL(10, 2) NOT NULL,
         maker_id BIGINT NOT NULL, views BIGINT NOT NULL DEFAULT 0)`,
      `${upTo("rows")} INSERT INTO enrich_items (id, name, price, maker_id)
       SELECT n, 'item ' || n, (n * 37 % 10000) / 100.0, n % 50 + 1 FROM numbers`,
      "ANALYZE enrich_items",
    ],
    { rows },
  );

  const lookups = j
    .stream("lookups", { ts: t.int, id: t.int }, { time: "ts" })
    .generator("uniform", { events: 1000 }, (draw) => ({ ts: draw.index, id: draw.int(1, rows) }));

  if (mode === "lookup") {
    lookups
      .invoke("lookup", {
        sql: "SELECT name, price FROM enrich_items WHERE id = :id",
        row: { name: t.text, price: t.decimal(10, 2) },
      })
      .output("results");
  }

  if (mode === "join") {
    j.prepareDatabase(
      [
        ...["countries", "makers", "reviews"].map((table) => `DROP TABLE IF EXISTS enrich_${table}`),
        "CREATE TABLE enrich_countries (id BIGINT PRIMARY KEY, name TEXT NOT NULL)",
        "INSERT INTO enrich_countries VALUES (1, 'Japan'), (2, 'Brazil'), (3, 'Kenya'), (4, 'Norway')",
        "CREATE TABLE enrich_makers (id BIGINT PRIMARY KEY, name TEXT NOT NULL, country_id BIGINT NOT NULL)",
        `${upTo("makers")} INSERT INTO enrich_makers SELECT n, 'maker ' || n, n % 4 + 1 FROM numbers`,
        "CREATE TABLE enrich_reviews (item_id BIGINT NOT NULL, stars BIGINT NOT NULL)",
        // Items have from 0 to 19 reviews, so the join's cost varies from one event to the next.
        `${upTo("reviews")} INSERT INTO enrich_reviews SELECT id, (id + n) % 5 + 1 FROM enrich_items JOIN numbers ON n <= id % 20`,
        "CREATE INDEX enrich_reviews_item ON enrich_reviews (item_id)",
        "ANALYZE enrich_reviews",
      ],
      { makers: 50, reviews: 19 },
    );
    lookups
      .invoke("join", {
        sql: `SELECT item.name, maker.name AS maker, country.name AS country,
                     count(review.stars) AS reviews, avg(review.stars) AS stars
              FROM enrich_items AS item
              JOIN enrich_makers AS maker ON maker.id = item.maker_id
              JOIN enrich_countries AS country ON country.id = maker.country_id
              LEFT JOIN enrich_reviews AS review ON review.item_id = item.id
              WHERE item.id = :id
              GROUP BY item.name, maker.name, country.name`,
        row: { name: t.text, maker: t.text, country: t.text, reviews: t.int, stars: t.float },
      })
      .output("results");
  }

  if (mode === "archive") {
    j.prepareDatabase("CREATE TABLE IF NOT EXISTS enrich_archive (ts BIGINT NOT NULL, id BIGINT NOT NULL)");
    lookups
      .invoke("archive", {
        sql: [
          "INSERT INTO enrich_archive (ts, id) VALUES (:ts, :id)",
          "UPDATE enrich_items SET views = views + 1 WHERE id = :id RETURNING views",
        ],
        row: { views: t.int },
        // So that each item's views count up in the order of its events.
        key: (event) => event.id,
      })
      .output("results");
  }
});
