CREATE QUERY numbers AS
Select x + k As sum, x * 1000000 * 1000000 As large, x / 3 As third, x % 3 As rest, -x As negated, Abs(x) As size,
       Sign(y) As sign, x * 0.1 As tenth, y * 0.5 As half, big - x As near, Round(y, 1) As rounded, Floor(y) As floored,
       Ceil(d) As ceiled, Round(d, 1) As nearest, d * d As squared, d + x As mixed, Cast(y As INT) As cut,
       Cast(d As INT) As whole, Cast(y As DECIMAL(8, 2)) As fixed, Cast(d As DOUBLE) As loose, Cast(b As INT) As bit,
       Greatest(x, k, Null) As most, Least(x, k) As fewest, Coalesce(x, k, 7) As first, NullIf(x, 2) As other
From A;

CREATE QUERY failing AS
Select 100 / x As quotient, k % x As rest, If(k = 0, -1, 10 / k) As guarded, Sqrt(y) As root From A;

CREATE QUERY guarded AS
Select at, x From A Where (k = 1 Or 10 / x > 2 Or b) And y / k < 100;

CREATE QUERY conditions AS
Select x In (1, 2, Null) As listed, s In ('a', 'abc') As named, s = 'a ' As spaced, s < 'b' As early,
       x Between k And 5 As inside, x Is Distinct From k As apart, Not b And x > 0 As both, x > 0 Is True As sure,
       Case k When 1 Then 'one' When 2 Then 'three' End As word
From A;

CREATE QUERY texts AS
Select s || '''
\' As joined, Concat(s, x, b, d, at) As all_of, Concat_Ws('-', s, s) As twice, Upper(s) As up, Length(s) As size,
       Substring(s, 2, 2) As middle, Left(s, 2) As head, Trim(s) As bare, Replace(s, 'a', '$1') As swapped,
       Split_Part(s, '/', 2) As part, Split_Index(s, '/', 0) As piece, Starts_With(s, 'a') As starts,
       Ends_With(s, 'c') As ends, s Like 'a_c' As alike, s Like '%\%' As slashed, s Like '%!%' Escape '!' As percent,
       Regexp_Like(s, '^a.c$') As matches, Regexp_Extract(s, '(\w)/(\w+)', 2) As found
From A;

CREATE QUERY times AS
Select at + Interval '1' Hour As later, Ts(A) As instant, Year(at) As year, Hour(at + x * 3600000) As hour,
       Second(at) As second, Date_Trunc('week', at + x * 86400000) As week, Time_Bucket(700, at) As bucket,
       Date_Format(at, 'yyyy-MM-dd''T''HH:mm:ss.SSS') As text
From A;
