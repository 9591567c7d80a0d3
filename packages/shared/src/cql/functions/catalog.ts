export interface FunctionInfo {
  readonly name: string;
  readonly signature: string;
  readonly description: string;
}

/**
 * `types` reads "parameters: result". A parameter ending in ? is optional, and one ending in * repeats. A result ending
 * in ? may be NULL whatever the arguments are. `any` is any type, and a result of `own` is
 * worked out by the function's own rule.
 */
export interface FunctionEntry extends FunctionInfo {
  readonly types: string;
}

type Row = readonly [signature: string, types: string, description: string];

const CONDITIONAL: readonly Row[] = [
  ["Coalesce(value, …)", "any any*: own", "The first value that isn't NULL."],
  ["NullIf(value, other)", "any any: own", "NULL if the two are equal, and otherwise the first."],
  ["Greatest(value, …)", "any any*: own", "The largest value, ignoring NULLs."],
  ["Least(value, …)", "any any*: own", "The smallest value, ignoring NULLs."],
  ["If(condition, then, else)", "any any any: own", "The second argument if the condition is true, or else the third."],
];

const NUMBERS: readonly Row[] = [
  ["Abs(x)", "number: own", "The number without its sign."],
  ["Sign(x)", "number: own", "−1, 0 or 1."],
  ["Round(x [, digits])", "number int?: own", "Rounds to digits after the point; a half goes away from zero."],
  ["Trunc(x [, digits])", "number int?: own", "Cuts off after so many digits, towards zero."],
  ["Floor(x)", "number: own", "The nearest whole number at or below."],
  ["Ceil(x)", "number: own", "The nearest whole number at or above."],
  ["Mod(x, y)", "number number: own", "The remainder x % y, with the sign of x."],
  ["Power(x, y)", "float float: float", "x raised to y."],
  ["Sqrt(x)", "float: float", "The square root."],
  ["Cbrt(x)", "float: float", "The cube root."],
  ["Exp(x)", "float: float", "e raised to x."],
  ["Ln(x)", "float: float", "The natural logarithm."],
  ["Log10(x)", "float: float", "The logarithm to base 10."],
  ["Log2(x)", "float: float", "The logarithm to base 2."],
  ["Log(base, x)", "float float: float", "The logarithm to any base."],
  ["Sin(radians)", "float: float", "The sine."],
  ["Cos(radians)", "float: float", "The cosine."],
  ["Tan(radians)", "float: float", "The tangent."],
  ["Asin(x)", "float: float", "The inverse sine, in radians."],
  ["Acos(x)", "float: float", "The inverse cosine, in radians."],
  ["Atan(x)", "float: float", "The inverse tangent, in radians."],
  ["Atan2(y, x)", "float float: float", "The angle of the point (x, y), in radians."],
  ["Degrees(radians)", "float: float", "Radians as degrees."],
  ["Radians(degrees)", "float: float", "Degrees as radians."],
  ["Pi()", ": float", "The number π."],
  ["Is_Nan(x)", "float: bool", "Whether a DOUBLE is NaN."],
];

const TEXT: readonly Row[] = [
  ["Length(text)", "text: int", "The number of characters."],
  ["Upper(text)", "text: text", "In upper case."],
  ["Lower(text)", "text: text", "In lower case."],
  ["Substring(text, start [, count])", "text int int?: text", "The characters from start on, counting from 1."],
  ["Left(text, count)", "text int: text", "The first characters; if count is negative, all but the last."],
  ["Right(text, count)", "text int: text", "The last characters; if count is negative, all but the first."],
  ["Trim(text [, characters])", "text text?: text", "Without spaces, or these characters, at either end."],
  ["Ltrim(text [, characters])", "text text?: text", "Without spaces, or these characters, at the start."],
  ["Rtrim(text [, characters])", "text text?: text", "Without spaces, or these characters, at the end."],
  ["Lpad(text, length [, fill])", "text int text?: text", "Filled up on the left, or cut, to this length."],
  ["Rpad(text, length [, fill])", "text int text?: text", "Filled up on the right, or cut, to this length."],
  ["Concat(value, …)", "any any*: own", "The values as one text, leaving out NULLs."],
  ["Concat_Ws(separator, value, …)", "text any any*: own", "Like Concat, with a separator between the values."],
  ["Replace(text, old, new)", "text text text: text", "With every occurrence replaced."],
  ["Repeat(text, count)", "text int: text", "The text so many times."],
  ["Reverse(text)", "text: text", "The characters in reverse order."],
  ["Chr(code)", "int: text", "The character with this Unicode code point."],
  ["Ascii(text)", "text: int", "The code point of the first character, or 0."],
  ["Position(part In text)", "text text: int", "Where the part first occurs, counting from 1, or 0."],
  ["Strpos(text, part)", "text text: own", "Position, with the text first."],
  ["Starts_With(text, part)", "text text: bool", "Whether the text begins with the part."],
  ["Ends_With(text, part)", "text text: bool", "Whether the text ends with the part."],
  ["Split_Part(text, separator, n)", "text text int: text", "Part n, counting from 1 or back from −1, or ''."],
  ["Split_Index(text, separator, n)", "text text int: text?", "Part n, counting from 0, or NULL."],
  ["Regexp_Like(text, pattern)", "text regexp: bool", "Whether the regular expression matches anywhere."],
  ["Regexp_Extract(text, pattern [, group])", "text regexp int?: text?", "The first match or a group of it, or NULL."],
  ["Regexp_Replace(text, pattern, new)", "text regexp text: text", "With every match replaced; $1 stands for a group."],
  ["Json_Value(json, path)", "json path: text?", "The scalar at a path such as '$.items[0].sku' as TEXT, or NULL."],
];

const TIME: readonly Row[] = [
  ["Extract(field From time)", "field timestamp zone?: int", "A part of a timestamp in UTC, such as Hour or Dow."],
  ["Date_Part('field', time [, zone])", "field timestamp zone?: own", "Extract, with an optional time zone."],
  ["Year(time [, zone])", "timestamp zone?: own", "The year."],
  ["Quarter(time [, zone])", "timestamp zone?: own", "The quarter, 1 to 4."],
  ["Month(time [, zone])", "timestamp zone?: own", "The month, 1 to 12."],
  ["Week(time [, zone])", "timestamp zone?: own", "The ISO week, 1 to 53."],
  ["Day(time [, zone])", "timestamp zone?: own", "The day of the month."],
  ["Hour(time [, zone])", "timestamp zone?: own", "The hour, 0 to 23."],
  ["Minute(time [, zone])", "timestamp zone?: own", "The minute, 0 to 59."],
  ["Second(time [, zone])", "timestamp zone?: own", "The whole second, 0 to 59."],
  [
    "Date_Trunc('unit', time [, zone])",
    "unit timestamp zone?: timestamp",
    "The start of its hour, day, week, month, …",
  ],
  ["Time_Bucket(length, time [, zone])", "int timestamp zone?: timestamp", "The latest multiple of a length of time."],
  ["Date_Format(time, 'format' [, zone])", "timestamp format zone?: text", "As text, such as 'yyyy-MM-dd HH:mm'."],
  ["Add_Months(time, count [, zone])", "timestamp int zone?: timestamp", "So many calendar months later."],
  ["To_Timestamp(text or seconds)", "any: own", "A timestamp from text, or from seconds since the epoch."],
  ["Epoch_Ms(time)", "timestamp: own", "Milliseconds since the epoch, as an INT."],
];

const ENTRIES: readonly FunctionEntry[] = [...CONDITIONAL, ...NUMBERS, ...TEXT, ...TIME].map(
  ([signature, types, description]) => ({ name: signature.split("(")[0], signature, description, types }),
);

/** The scalar functions. */
export const FUNCTIONS: readonly FunctionInfo[] = ENTRIES;

const SYNONYMS = {
  ifnull: "coalesce",
  nvl: "coalesce",
  iif: "if",
  ceiling: "ceil",
  truncate: "trunc",
  pow: "power",
  isnan: "is_nan",
  char_length: "length",
  character_length: "length",
  substr: "substring",
  btrim: "trim",
  instr: "strpos",
  regexp: "regexp_like",
  dayofmonth: "day",
};

/** By lower-case name, synonyms included. */
export const CATALOG = new Map(ENTRIES.map((entry) => [entry.name.toLowerCase(), entry]));
for (const [synonym, name] of Object.entries(SYNONYMS)) CATALOG.set(synonym, CATALOG.get(name) as FunctionEntry);
