-- Where two SQL engines are most likely to part: names and texts that need quoting, NULLs, signs and roundings.
CREATE STREAM "größe; */ \u000a" (t INT, "EXPR$0" INT, "a.b" TEXT, "select" TEXT) TIMESTAMP BY t
GENERATE 40 ROWS AS (
  1735732800000 + n * 3 As t,
  n % 4 As "EXPR$0",
  Split_Part(Concat('"|,|x"",y| pad |null|\N|#|ß İ ΟΣ|', Chr(13), Chr(10), '|', Chr(8232), '|', Chr(0)), '|', 1 + n % 11) As "a.b",
  If(n % 2 = 0, '', Null) As "select"
);

CREATE QUERY "_odd/""name" AS
Select "EXPR$0" As window_start, "a.b" As _rowtime, "select" As "`", Upper("a.b") As up, Lower("a.b") As down,
       "a.b" || 'é😀"\n */ \u0041' As suffixed, Upper('é"\n') As folded, 'é😀	' As tabbed,
       "a.b" In ('"', '\N', 'ß') As listed, Replace("a.b", '"', '\') As replaced, "a.b" Like '_' As single,
       Regexp_Extract("a.b", '(x)|(.)', 1) As unmatched, Coalesce("select", 'none') As filled,
       Greatest("select", 'a', 'a ') As greatest, Concat_Ws(',', "select", 'b') As parts
From "größe; */ \u000a";

CREATE QUERY roundings AS
Select Round(y / 1000 + 0.005, 2) As cents, Round(x * 5, -1) As tens, Round(d, -1) As money, Round(d, 3) As same,
       Cast(y / 100 + 0.005 As DECIMAL(6, 2)) As fixed, d % 3 As rest, d * 0.908 As changed, d + y As loose, big / x As part,
       Cast(d As TEXT) As text, Ceil(y / 1000) As zero, x Not In (1, Null) As never, Not (x In (1, 2) Or k > 2) As neither,
       Day(at - 1800000000000 + x * 40000001) As day, Second(at - 1800000000000) As second,
       Quarter(at + x * 3000000000) As quarter, Month(at + x * 3000000000) As month, Minute(at + x * 70000) As minute,
       Cast(at - 1800000000000 As TEXT) As long_ago, Time_Bucket(700, at - 1800000000000) As bucket
From A Where Round(Sqrt(y), 1) > 12 Or Not b And y < -200 Or x Is Null;

CREATE QUERY zeros AS
Select Ceil(y / 250) As k, Count(*) As n, Count(Distinct y * 0) As kinds, Min(b) As all_true, Max(s) As most,
       Stddev(y * 0 + 0.1) < 0.000001 As is_flat
From A Group By Ceil(y / 250);

CREATE QUERY same_instant AS
Select Rstream(x, B.k) From A [Now] Join B [Now] On A.k Is Not Distinct From NullIf(B.k, 0);

CREATE QUERY ties AS Select k, x, s From A Qualify Row_Number() Over (Partition By k Order By x Desc Nulls First) <= 3;

CREATE QUERY lowest AS Select y From A Order By y Limit 1;

CREATE QUERY second_places AS
Select k, y, Row_Number() Over (Partition By k Order By y) As place From A Qualify place = 2;

CREATE QUERY winners AS
Select b, Count(*) As n, Sum(y) As total
From (Select * From A Qualify Row_Number() Over (Partition By k, x Order By y Desc) = 1) Group By b;

CREATE QUERY window_winners AS
Select Rstream(k, y) From A [Range 400 Slide 200] Qualify Row_Number() Over (Partition By k Order By y) = 1;

CREATE QUERY latest_kept AS Select k, x From (Select * From A [Partition By k, s Rows 1]) Where x > 0;

CREATE QUERY unmatched AS
Select T.k, n From T Left Join (Select k, Count(*) As n From A Where x = 3 Group By k) As C On T.k = C.k And n % 2 = 0;

CREATE QUERY common AS Select k From A Intersect Select NullIf(k, 2) From B;

CREATE QUERY either AS Select x From A Union Select k * 3 From B;
