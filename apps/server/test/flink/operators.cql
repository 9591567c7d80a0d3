CREATE QUERY tumbling AS
Select Rstream(k, Count(*) As n, Sum(x) As total, Avg(x) As mean, Min(s) As least, Sum(d) As money,
               Count(Distinct x) Filter (Where b) As kinds)
From A [Range 100 Slide 100] Group By k;

CREATE QUERY hopping AS
Select Rstream(Count(*) As n, Max(big) As most) From A [Range 750 Slide 250] Having Count(*) > 0;

CREATE QUERY sessions AS
Select Rstream(k, Count(*) As n, Max(at) As last)
From (Select Dstream(k, at) From A [Partition By k Session 10]) [Now] Group By k;

CREATE QUERY instants AS Select Rstream(k, Count(*) As n) From A [Now] Group By k;

CREATE QUERY window_top AS
Select Rstream(k, x, s, place)
From (Select k, x, s, Row_Number() Over (Partition By k Order By x Desc) As place From A [Range 200 Slide 200])
Where place <= 2;

CREATE QUERY window_first AS
Select Rstream(k, x) From A [Range 20 Slide 20] Qualify Rank() Over (Partition By k Order By x) = 1;

CREATE QUERY window_max AS
Select Rstream(at, x) From A [Range 50 Slide 50] Where x = (Select Max(x) From A [Range 50 Slide 50]);

CREATE QUERY window_join AS
Select Rstream(A.k, x, "odd `name`") From A [Range 60 Slide 30] Join B [Range 60 Slide 30] On A.k = B.k And x > 5;

CREATE QUERY regular_join AS Select A.at, t From A Join B On A.k = B.k And x = "odd `name`" And y > 240;

CREATE QUERY interval_join AS Select Rstream(t, x) From B [Now] Join A [Range 20] On A.k = B.k;

CREATE QUERY overlap AS Select Istream(at, t) From A [Range 10] Join B [Range 15] On A.k = B.k;

CREATE QUERY so_far AS Select Rstream(t, at) From B [Now] Join A On A.k = B.k And y > 245;

CREATE QUERY lookup AS Select x, label From A Join T On A.k = T.k;

CREATE QUERY outer_join AS Select B.k, label From T Full Join B On B.k = T.k + 3;

CREATE QUERY firsts AS Select Distinct k, x From A;

CREATE QUERY merged AS Select k From A Where b Union All Select k From B;

CREATE QUERY remaining AS Select x From A Except Select k From B;

CREATE QUERY latest AS Select k, x, s From A [Partition By k, b Rows 1];

CREATE QUERY top AS Select k, x, Count(*) As n From A Group By k, x Order By n Desc Limit 5 Offset 1;

CREATE QUERY leaders AS Select k, x From A Qualify Rank() Over (Partition By k Order By x Desc) = 1;

CREATE QUERY of_nothing AS Select Count(*) As n, Sum(x) As total From A Where x > 100;

CREATE QUERY inexact AS Select k, Stddev(y) As spread, Var_Pop(x) As variance, Avg(d) As mean From A Group By k;
