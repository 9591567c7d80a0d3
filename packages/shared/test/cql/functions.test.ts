import { compileScript, formatExpression, sqlTypeName } from "@millrace/shared/cql";
import { expect, test } from "vitest";

const COLUMNS = "i INT, n INT NOT NULL, b BIGINT, f DOUBLE, d DECIMAL(10,2), t TEXT, at TIMESTAMP";
const compile = (expression) => compileScript(`CREATE STREAM S (${COLUMNS}); Select ${expression} As r From S;`);
const bound = (expression) => compile(expression).queries[0].plan.expressions[0];

test.each([
  ["n / 2", "INT"],
  ["i + b", "BIGINT?"],
  ["n * 0.908", "DOUBLE"],
  ["d * 0.908", "DECIMAL(13,5)?"],
  ["d + f", "DOUBLE?"],
  ["d / n", "DECIMAL(16,8)?"],
  ["d * d * d * d * d", "DECIMAL(38,6)?"],
  ["Round(d, 1)", "DECIMAL(10,1)?"],
  ["Coalesce(d, 0)", "DECIMAL(10,2)"],
  ["Case When i > 0 Then n End", "INT?"],
  ["1000 + at", "TIMESTAMP?"],
  ["at - at", "INT?"],
  ["Concat(t, i)", "TEXT"],
  ["Regexp_Extract('a', 'b')", "TEXT?"],
])("%s is %s", (expression, expected) => {
  const { type } = bound(expression);
  expect(sqlTypeName(type) + (type.nullable ? "?" : "")).toBe(expected);
});

test.each([
  ["Lenght(t)", "There is no function called Lenght", "Did you mean Length?"],
  ["constructor(t)", "There is no function called constructor", null],
  ["Now()", "depends on its input alone", "Ts(stream)"],
  ["Left(t)", "Left takes 2 arguments, not 1", "Write Left(text, count)."],
  ["Upper(i)", "Upper needs TEXT here, not INT", "Cast(… As TEXT)"],
  ["t + 1", "+ doesn't work on TEXT and INT", "||"],
  ["at + at", "+ doesn't work on TIMESTAMP and TIMESTAMP", "Interval"],
  ["i = '1'", "can't mix INT and TEXT", "Cast(… As INT)"],
  ["i And True", "And needs a condition, but this is INT", "Compare it"],
  ["at > '2023-02-29'", "'2023-02-29' is not a timestamp", "2024-01-31"],
  ["Hour(at, 'Mars/Base')", "is not a time zone", "America/New_York"],
  ["Hour(at, t)", "its zone written out in quotes", "Hour(time [, zone])"],
  ["Date_Trunc('fortnight', at)", "is not a unit of time", "week"],
  ["Date_Format(at, 'YYYY')", "doesn't know YYYY", "yyyy-MM-dd"],
  ["Regexp_Like(t, '(')", "is not a regular expression", "backslash"],
  ["Json_Value(t, 'a.b')", "is not a JSON path", "$.items"],
  ["Sum(t)", "Sum doesn't work on TEXT", "Cast"],
])("%s is refused", (expression, message, suggestion) => {
  expect(compile(expression).errors).toMatchObject([
    { message: expect.stringContaining(message), suggestion: suggestion && expect.stringContaining(suggestion) },
  ]);
});

test.each([
  "(i + n) * 2 - (n - 1)",
  "i > 0 And (t Like 'it''s!%' Escape '!' Or t Is Not Null)",
  "Not (i In (1, 2))",
  "Case When i Is Null Then -n Else Length(t || 'a') End",
  "Cast(i As DOUBLE) / f",
  "Date_Part('hour', at, 'Europe/Paris')",
])("%s is printed as it was written", (expression) => {
  expect(formatExpression(bound(expression), ["i", "n", "b", "f", "d", "t", "at"])).toBe(expression);
});
