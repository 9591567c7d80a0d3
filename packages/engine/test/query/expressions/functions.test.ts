import { readFileSync } from "node:fs";
import { FUNCTIONS } from "@millrace/shared/cql";
import { expect, test } from "vitest";
import { evaluate } from "./select.ts";

const NY = "'America/New_York'";
const T = "Timestamp '2024-02-29 23:05:07.089'";

/** Each line is `expression → result`, and several may share a line, apart by ` ; `. */
const EXAMPLES = {
  "whole numbers": `
    7 / 2 → 3 ; -7 / 2 → -3 ; -1 / 2 → 0 ; -7 % 3 → -1 ; Mod(7, -3) → 1 ; -6 % 3 → 0 ; 0 * -1 → 0
    9007199254740991 % 10 → 1 ; 9007199254740991 / 3 → 3002399751580330 ; 1 / 0 → fails: Division by zero
    9007199254740991 + 1 → fails: The result of + overflows INT ; 1 % 0 → fails: Division by zero ; Null / 0 → NULL
    21400000008726127 + 1 → 21400000008726128 ; -9223372036854775808 → -9223372036854775808
    9223372036854775807 + 1 → fails: 9223372036854775808 overflows BIGINT ; 21400000008726127 / -10 → -2140000000872612
    Abs(-9223372036854775808) → fails: 9223372036854775808 overflows BIGINT ; Abs(-3) → 3 ; Sign(-21400000008726127) → -1`,
  fractions: `
    0.1 + 0.2 → 0.3 ; 3 * 0.1 → 0.3 ; 7 / 2.0 → 3.5 ; 1.0 / 0 → fails: Division by zero ; 5.5 % 2 → 1.5
    Cast(19.99 As DECIMAL(6,2)) * 0.908 → 18.15092 ; Cast(1 As DECIMAL(3,1)) / 3 → 0.3333333
    Cast(10 As DECIMAL(4,2)) * (1 - 0.9) → 1.000 ; Cast(-5.5 As DECIMAL(3,1)) % 2 → -1.5
    Cast(0.1 As DECIMAL(3,2)) = 0.1 → true ; Cast(0.1 As DECIMAL(3,2)) In (0.10, 7) → true
    Cast(0.1 As DECIMAL(3,2)) < 0.100001 → true ; 1234567890.123456789 + 1 → 1234567891.123456789`,
  rounding: `
    Round(2.5) → 3 ; Round(-2.5) → -3 ; Round(-0.2) → 0 ; Round(2.675, 2) → 2.68 ; Round(1.23456, 3) → 1.235
    Round(1250, -2) → 1300 ; Round(5, -1000) → 0 ; Round(1e300, 2) → 1e+300 ; Trunc(0.29, 2) → 0.29 ; Trunc(-1.99) → -1
    Floor(-1.5) → -2 ; Ceil(1.2) → 2 ; Round(Cast(9.995 As DECIMAL(4,3)), 2) → 10.00 ; Floor(Cast(-9.5 As DECIMAL(2,1))) → -10
    Round(Cast('NaN' As DOUBLE), 2) → NaN ; Round(21400000008726127, -1) → 21400000008726130`,
  mathematics: `
    Power(2, 10) → 1024 ; Power(-8, 0.5) → fails: Power(-8, 0.5) is undefined ; Sqrt(16) → 4 ; Cbrt(27) → 3 ; Exp(0) → 1
    Sqrt(-1) → fails: Sqrt(-1) is undefined ; Ln(1) → 0 ; Ln(0) → fails: Ln(0) is undefined ; Log10(1000) → 3 ; Log2(8) → 3
    Log(10, 1000) → 3 ; Sin(Pi() / 2) → 1 ; Cos(0) → 1 ; Tan(0) → 0 ; Degrees(Asin(1)) → 90 ; Acos(1) → 0
    Degrees(Atan(1)) → 45 ; Atan2(0, -1) = Radians(180) → true ; Is_Nan(Cast('nan' As DOUBLE)) → true`,
  choices: `
    Coalesce(Null, 2, 1 / 0) → 2 ; Coalesce(Null, 1, 2.5) → 1 ; NullIf(1, 1) → NULL ; NullIf(1, 2.5) → 1
    Greatest(1, Null, 3) → 3 ; Least(Null, 'b', 'a') → a ; Least(Null, Null) → NULL ; If(Null, 1, 2) → 2
    Case When 1 = 0 Then 1 / 0 Else 5 End → 5 ; Case 2 When 1 Then 'a' End → NULL ; 2 Between 1 And Null → NULL
    1 In (2, Null) → NULL ; 1 In (1, Null) → true ; 1 Not In (2, 3) → true ; Null Is Not Distinct From Null → true
    (1 = Null) Is Not True → true ; (1 = 0) Is False → true`,
  text: `
    Length('a😀b') → 3 ; Substring('a😀bc' From 2 For 2) → 😀b ; Substring('abc', 0, 2) → a ; Substring('abc', -5, 2) || '.' → .
    Substring('abc', 1, -1) → fails: Substring can't take -1 characters ; Left('😀bc', -1) → 😀b ; Right('ab😀', 1) → 😀
    Right('abc', -1) → bc ; Upper('é') || Lower('É') → Éé ; Trim('  a b ') || '.' → a b. ; Trim(Leading 'x' From 'xxax') → ax
    Rtrim('a😀😁', '😁') → a😀 ; Ltrim('😀a', '😁') → 😀a ; Lpad('7', 4, '😀0') → 😀0😀7 ; Rpad('abc', 2) → ab ; Reverse('a😀') → 😀a
    Concat('a', Null, 1, True) → a1true ; Concat_Ws('-', 'a', Null, 'b') → a-b ; 'a' || Null → NULL ; 'n' || 1 → n1
    Replace('a.b.', '.', '$&') → a$&b$& ; Repeat('ab', 2) → abab ; Chr(128512) → 😀 ; Ascii('😀') → 128512
    Repeat('a', 99999999999) → fails: The text would be longer than the limit of 16777216 characters
    Position('b' In '😀b') → 2 ; Strpos('abc', 'x') → 0 ; Starts_With('abc', 'ab') → true ; Ends_With('abc', 'ab') → false
    Split_Part('a/b/c', '/', 2) → b ; Split_Part('a/b/c', '/', -1) → c ; Length(Split_Part('a', '/', 2)) → 0
    Split_Index('a//c', '/', 2) → c ; Split_Index('a', '/', 1) → NULL ; '😀' > '\uffee' → true`,
  matching: String.raw`
    '10%' Like '10!%' Escape '!' → true ; '105' Like '10!%' Escape '!' → false ; 'ABC' Ilike 'a_c' → true
    'a' Like 'a!' Escape '!' → fails: The Like pattern 'a!' ends in its escape character ; Regexp_Like('AB', '(?i)^a') → true
    Regexp_Extract('u?x=1&channel_id=7', '(&|^)channel_id=([^&]*)', 2) → 7 ; Regexp_Extract('a', 'b') → NULL
    Regexp_Replace('a-1 b-2', '(\w)\-(\d)', '$2$1') → 1a 2b ; Regexp_Like('a', '(' || 'a') → fails: '(a' is not a regular expression
    Json_Value('{"a":[{"b c":1.5}]}', '$.a[0]."b c"') → 1.5 ; Json_Value('{"a":21400000008726127}', '$.a') → 21400000008726127
    Json_Value('{"a":[]}', '$.a.length') → NULL ; Json_Value('{}', '$.constructor') → NULL ; Json_Value('{', '$') → NULL`,
  casts: `
    Cast(-2.9 As INT) → -2 ; Cast(' 12 ' As INT) → 12 ; Cast('1.5' As INT) → fails: '1.5' can't be read as INT
    Cast(1e18 As INT) → fails: 1000000000000000000 overflows INT ; Cast(Cast('NaN' As DOUBLE) As INT) → fails: NaN can't be cast to INT
    Cast(4611686018427387904e0 As BIGINT) → 4611686018427387904 ; Cast(99.995 As DECIMAL(4,2)) → fails: 99.995 overflows DECIMAL(4,2)
    Cast('yes' As BOOLEAN) → true ; Cast(2 As BOOLEAN) → true ; Cast(True As INT) → 1 ; Cast('0x10' As DOUBLE) → fails: '0x10' can't be read as DOUBLE
    Cast(1000 As TIMESTAMP) → 1970-01-01T00:00:01.000Z ; Cast('2024-01-31' || ' 12:00+01:00' As TIMESTAMP) → 2024-01-31T11:00:00.000Z`,
  time: `
    ${T} + Interval '1' Hour → 2024-03-01T00:05:07.089Z ; ${T} - Timestamp '2024-02-29 23:05' → 7089 ; ${T} > '2024-02-29' → true
    Concat_Ws(' ', Year(${T}), Quarter(${T}), Month(${T}), Week(${T}), Day(${T})) → 2024 1 2 9 29
    Concat_Ws(' ', Hour(${T}), Minute(${T}), Second(${T}), Extract(Dow From ${T}), Date_Part('doy', ${T})) → 23 5 7 4 60
    Week('2021-01-03') → 53 ; Date_Part('isoyear', '2021-01-03') → 2020 ; Hour(-1) → 23 ; Year(-8640000000000000) → -271821
    Day(${T}, 'Asia/Kolkata') → 1 ; Date_Trunc('week', ${T}) → 2024-02-26T00:00:00.000Z ; Date_Trunc('quarter', '2024-06-30') → 2024-04-01T00:00:00.000Z
    Time_Bucket(Interval '15' Minute, ${T}) → 2024-02-29T23:00:00.000Z ; Add_Months(${T}, 12) → 2025-02-28T23:05:07.089Z
    Add_Months(${T}, 9999999999) → fails: The result overflows TIMESTAMP ; To_Timestamp(1.001) → 1970-01-01T00:00:01.001Z
    Epoch_Ms('1970-01-02') → 86400000 ; Date_Format(${T}, 'EEE d MMMM yy, h:mm:ss.SSS a') → Thu 29 February 24, 11:05:07.089 PM
    Date_Format(${T}, 'yyyy-MM-dd''T''HH:mmXXX', 'Asia/Kolkata') → 2024-03-01T04:35+05:30`,
  "days on which the clocks change": `
    Date_Trunc('day', '2024-03-10 20:00', ${NY}) → 2024-03-10T05:00:00.000Z ; Hour('2024-03-10 06:59:59.999', ${NY}) → 1
    Hour('2024-03-10 07:00', ${NY}) → 3 ; Date_Trunc('hour', '2024-11-03 05:30', ${NY}) → 2024-11-03T05:00:00.000Z
    Date_Trunc('hour', '2024-11-03 06:30', ${NY}) → 2024-11-03T06:00:00.000Z
    Time_Bucket(Interval '1' Day, '2024-11-04 04:30', ${NY}) → 2024-11-03T04:00:00.000Z
    Date_Trunc('day', '2018-11-04 12:00', 'America/Sao_Paulo') → 2018-11-04T03:00:00.000Z`,
};

test.each(Object.entries(EXAMPLES))("%s", (_, text) => {
  const examples = text.trim().split(/\n\s*| ; /);
  const expressions = examples.map((example) => example.split(" → ")[0]);
  expect(expressions.map((expression) => `${expression} → ${evaluate(expression)[0]}`)).toEqual(examples);
});

test("every function has an example here and an entry in the manual", () => {
  const manual = readFileSync(new URL("../../../../../docs/cql-functions.md", import.meta.url), "utf8");
  const examples = Object.values(EXAMPLES).join();
  const missing = FUNCTIONS.filter(
    ({ name, signature }) => !manual.includes(signature) || !examples.includes(`${name}(`),
  );
  expect(missing).toEqual([]);
});
