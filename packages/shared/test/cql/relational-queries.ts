// Over R, S and T, each (k INT, x INT NOT NULL, y INT). DuckDB reads the same text.
export const RELATIONAL_QUERIES = `
Select R.*, S.y As z From R, S Where R.k = S.k And R.x < S.y And S.x <> 2
Select R.k, S.x, T.y From R, S, T Where R.k = T.k And S.x = T.x + 1 And R.y Is Not Null
Select R.k, S.x, T.y From R, S Join T On S.k = T.k And T.x > 0 Where R.x + 1 = T.y
Select R.x, S.x From R, S Where (R.k = S.k And R.x = 1) Or (R.k = S.k And S.y = 2)
Select * From R Join S On R.k Is Not Distinct From S.k Cross Join T Where T.x = R.x
Select * From R Left Join S On R.k = S.k And R.x > 1 And S.x > 1 Where R.y <> 1 And Coalesce(S.y, 0) = 0
Select * From R Right Join S On R.k + 1 = S.k And R.x > 0 And S.x > 0 Where S.y <> 1
Select * From R Full Join S On R.k = S.k And R.x > 0 Where R.y Is Null Or S.x = 1
Select k, R.k, S.k, T.y From R Full Join S Using (k) Left Join T Using (k)
Select k, x, R.y From R Right Join S Using (k, x)
Select k, x, y From R Natural Join S
Select * From R Left Join (S Join T On S.k = T.k) On R.x = T.x
Select * From R Left Join S On R.k = S.k And S.x In (Select x From T)
Select * From R Right Join S On R.k = S.k And S.x > (Select Min(y) From T)
Select k + 1 As a, Sum(x) Filter (Where y > 0), Count(Distinct y) From R Group By a Having Count(*) > 1 And a > 1
Select (k + x) * 2, Max(y) - Min(y) From R Group By k + x
Select y, Count(*) As n From R Group By 1 Having n > 1 Or y = 0
Select Count(*) From R Having 1 = 0
Select * From (Select k, Count(*) As n From R Group By k) Where k > 0 And n < 3
Select Distinct k, x % 2 From R Order By 2 Desc, k Nulls First Limit 3 Offset 1
Select x From R Order By y Desc, x Limit 2
Select * From (Select * From R Order By k, x, y Limit 3) Where x > 0
Select k, x From (Select *, Row_Number() Over (Partition By k Order By x Desc) As n From R) Where n <= 2 And k <> 1
Select k, Rank() Over (Order By x) As n From R Qualify n Between 2 And 4 And y > 0
Select k, Dense_Rank() Over (Order By Sum(x) Desc) As n From R Group By k Qualify 2 > n
Select x From R Qualify Rank() Over (Order By x) > 1 And Rank() Over (Partition By k Order By y) = 1
Select k From R Union All Select x From S Except Select y From T
Select x From R Union Select Null From S Intersect All Select y From T
Select b From (Select k As a, x As b From R Except All Select k, y From S) Where a > 0
Select a From (Select k As a, x As b From R Union All Select x, y From S) Where b > 0
With V (a, b) As (Select k, x + 1 From R Where x > 0) Select P.a, Q.b From V P, V Q Where P.b = Q.a And P.a > 0
Select k, k In (Select y From S), k Not In (Select x From S), x In (Select x From S Where x > 9) From R
Select * From R Where k Not In (Select y From S Where S.x = R.x)
Select * From R Where k + 1 In (Select y + R.x From S Where S.x < R.x) Or y = 0
Select k, y In (Select Max(y) From S Where S.k = R.k Group By x) From R
Select k, x > Any (Select y From S), y <= All (Select x From S Where S.k = R.k), k <> All (Select y From T) From R
Select * From R Where Exists (Select * From S Where S.k = R.k And S.x > R.x) Or Not Exists (Select 1 From T Where T.y = R.y)
Select * From R Where Exists (Select Count(*) From S Where S.k = R.k) And x > 0
Select * From R Where Exists (Select Distinct y From S Where R.x = 1)
Select * From R Where Exists (Select k From S Where S.x >= R.x Group By k Having Count(*) > 1)
Select * From R Where Not Exists (Select * From S Where Not Exists (Select * From T Where T.k = S.k And T.x = R.x))
Select * From R Where Exists (Select * From S Where S.k = R.k And S.y In (Select y From T Where T.x <> R.x))
Select * From R Where x In (Select x From S Where S.k = R.k Except Select y From T Where T.k = R.k)
Select * From R Where x In (Select x From S Union All Select y From T Where T.k Is Not Distinct From R.k)
Select * From R Where Exists (Select * From S Left Join (Select * From T Where T.x = R.x) U On S.k = U.k Where U.x Is Null)
Select * From R Where Exists (Select * From S, T Where S.k = T.k And T.x = R.x And S.y = R.y)
Select k, (Select Count(*) From S Where S.k = R.k), (Select Sum(y) + Count(y) + R.x From S Where S.k = R.k) From R
Select * From R Where 0 = (Select Count(*) From S Where S.k = R.k And S.x < R.y)
Select k, (Select Count(*) From S Where S.k = R.k Or R.k Is Null) From R
Select k, (Select Count(*) From S Where S.k = R.k Having Count(*) < 2) From R
Select k, (Select Count(*) From S Where S.k = R.k Group By S.k) From R
Select k, (Select Max(x) + R.x From S), (Select Sum(S.x * R.x) From S) From R
Select k, (Select y From S Where S.k = R.k Order By x Desc, y Limit 1) From R
Select k, (Select x From S Where S.x > R.x Order By x Limit 1 Offset 1), (Select y From T Order By y Limit 1) From R
Select k, (Select Max(n) From (Select Count(*) As n From S Where S.x <= R.x Group By y)) From R
Select k, (Select Sum((Select Count(*) From T Where T.k = S.k And T.x = R.x)) From S) From R
Select k From R Group By k Having Sum(x) > (Select Count(*) From S Where S.k = R.k)
Select k, (Select Min(x) From S Where S.k = R.k) + Count(*) From R Group By k
Select Sum((Select Max(x) From S Where S.y = R.y)) From R
Select * From R, Lateral (Select x As z From S Where S.k = R.k Order By x Limit 2) L
Select * From R Left Join Lateral (Select Count(*) As n From S Where S.x > R.x Having Count(*) > 1) L On True
Select Case When k Is Null Then -1 When x In (1, Null) Then 0 Else y End, Case x When 1 Then k End From R
Select (k = 1) Is True, (k = 1) Is Not False, Not k Between 1 And y, - x - - y * 2 From R
`
  .trim()
  .split("\n");
