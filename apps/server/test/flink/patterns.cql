CREATE VIEW Known AS Select * From A Where x Is Not Null;

CREATE QUERY match_dips AS
Select * From Known Match_Recognize (
  Partition By k
  Measures S.x As before, Last(D.x) As bottom, U.x As after, Count(*) As length, Sum(D.x) As total, Ts(S) As began
  Pattern (S D+ U) Within 30
  Define D As D.x < Prev(D.x), U As U.x > Prev(U.x));

CREATE QUERY match_returns AS
Select * From A Match_Recognize (
  Partition By k
  Measures S.big As first, U.big As last, First(D.x) As drop, Avg(D.x) As mean
  Pattern (S D* U) Within 60
  Define D As D.x < S.x, U As U.x >= S.x);

CREATE QUERY match_gaps AS
Select * From A Match_Recognize (
  Measures H.big As first, L.big As last, Count(Other.x) As between_them
  After Match Skip To Next Row
  Pattern (H Other*? L) Within 15
  Define H As x > 7, L As x < -7);

CREATE QUERY match_runs AS
Select * From A Match_Recognize (
  Partition By k
  Measures First(P.big) As first, N.big As last, Z.x As zero
  After Match Skip To Last N
  Pattern (P{2,3} Z? N) Within 100
  Define P As x > 0, Z As x = 0, N As x < 0);

CREATE QUERY match_fixed AS
Select * From A Match_Recognize (
  Partition By k
  Measures First(Yes.big) As first, No.s As text
  Pattern (Yes{2} No)
  Define Yes As b, No As Not b);
