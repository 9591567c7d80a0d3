-- Few values and many ties, so that elements share instants, keys and ranks, and sessions end just at their gap.
CREATE STREAM A (at TIMESTAMP, k INT, x INT, y DOUBLE, d DECIMAL(10, 2), big BIGINT, s TEXT, b BOOLEAN) TIMESTAMP BY at
GENERATE 3000 ROWS AS (
  1735732800000 + n / 3 * 5 + n / 500 * 700 As at,
  If(Random() < 0.05, Null, Floor(Random() * 5)) As k,
  If(Random() < 0.05, Null, Floor(Random() * 21) - 10) As x,
  Floor(Random() * 4000) / 8 - 250 As y,
  Floor(Random() * 20000) / 100 - 100 As d,
  Cast(9007199254740000 As BIGINT) + n * 7 As big,
  NullIf(Split_Part('a|a |A||é😀/b/c|it''s|x\y|50%|a.c|abc|a
c|none', '|', 1 + Cast(Floor(Random() * 12) As INT)), 'none') As s,
  Random() < 0.5 As b
);

CREATE STREAM B (t INT, k INT, "odd `name`" INT) TIMESTAMP BY t
GENERATE 600 ROWS AS (1735732800000 + n * 15 As t, Floor(Random() * 6) As k, Floor(Random() * 9) As "odd `name`");

CREATE TABLE T (k INT PRIMARY KEY, label TEXT) GENERATE 4 ROWS AS (n As k, Concat('key ', n) As label);
