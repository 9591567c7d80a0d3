import type { Snippet } from "./snippet.ts";

function forms(...rows: [label: string, body: string, description: string][]): Snippet[] {
  return rows.map(([label, body, description]) => ({ label, body, description }));
}

export const CQL_TYPES = ["INT", "BIGINT", "DOUBLE", "DECIMAL", "BOOLEAN", "TEXT", "TIMESTAMP", "JSON"];

/** What goes between a window's brackets. */
export const WINDOW_FORMS = forms(
  ["Range", "Range ${1:1} ${2:Minute}", "The elements of the last stretch of time, both ends included."],
  [
    "Range … Slide",
    "Range ${1:1} ${2:Hour} Slide ${3:1} ${4:Hour}",
    "A stretch that moves in steps. With equal lengths, each element is in exactly one window.",
  ],
  ["Rows", "Rows ${1:10}", "The last so many elements."],
  ["Rows … Slide", "Rows ${1:10} Slide ${2:10}", "The last so many elements, as of the latest multiple of the slide."],
  ["Rows … Range", "Rows ${1:10} Range ${2:1} ${3:Hour}", "The last so many elements, as long as they are recent."],
  ["Session", "Session ${1:10} ${2:Minutes}", "The open session. Its elements leave together after a gap this long."],
  ["Partition By … Rows", "Partition By ${1:key} Rows ${2:1}", "The last so many elements of each key."],
  ["Partition By … Session", "Partition By ${1:key} Session ${2:10} ${3:Minutes}", "The open session of each key."],
  ["Now", "Now", "The elements of the current instant."],
  ["Unbounded", "Unbounded", "Everything so far, as with no window."],
);

export const STATEMENT_FORMS = forms(
  [
    "CREATE STREAM",
    "CREATE STREAM ${1:Events} (${2:key INT, amount DOUBLE}) TIMESTAMP BY ${3:ts};",
    "An input stream. `SLACK 5 Seconds` lets live elements arrive out of order.",
  ],
  [
    "CREATE STREAM … GENERATE",
    "CREATE STREAM ${1:Samples} (key INT) TIMESTAMP BY ts\n  GENERATE ${2:10000} ROWS AS (n * 1000 As ts, Floor(Random() * 100) As key);",
    "A stream that makes its own rows when it is given no input. `n` counts them from 0.",
  ],
  [
    "CREATE TABLE",
    "CREATE TABLE ${1:Items} (${2:id INT PRIMARY KEY, name TEXT});",
    "An input table. It is filled before the streams start, unless it has a `TIMESTAMP BY`.",
  ],
  ["CREATE VIEW", "CREATE VIEW ${1:recent} AS\n  Select ${3:*} From ${2:Events};", "A named query that is no output."],
  [
    "CREATE QUERY",
    "CREATE QUERY ${1:results} AS\n  Select ${3:*} From ${2:Events};",
    "An output. Later statements can read it like a view.",
  ],
);

export const RESULT_FORMS = forms(
  ["Istream", "Istream(${1:*})", "After Select: a stream of the rows that enter the result."],
  ["Dstream", "Dstream(${1:*})", "After Select: a stream of the rows that leave the result."],
  ["Rstream", "Rstream(${1:*})", "After Select: a stream of the whole result, each time that it is reported."],
);

export const PATTERN_FORM: Snippet = {
  label: "Match_Recognize",
  description: "After a stream in From: finds sequences of rows.",
  body: "Match_Recognize (Partition By ${1:key} Measures ${2:Count(*) As length} Pattern (${3:A B+}) Within ${4:1 Hour} Define ${5:B As B.amount > Prev(B.amount)})",
};

export const PATTERN_CLAUSES = [
  ...["Partition By", "Order By", "Measures", "One Row Per Match", "All Rows Per Match"],
  ...["After Match Skip Past Last Row", "After Match Skip To Next Row", "Pattern", "Within", "Subset", "Define"],
];
export const OPERAND_WORDS = ["Case", "When", "Not", "Null", "True", "False", "Exists", "Interval", "Distinct"];
export const OPERATOR_WORDS = [
  ...["As", "And", "Or", "Not", "In", "Between", "Like", "Ilike", "Is Null", "Is Not Null", "When", "Then", "Else"],
  ...["End", "Filter", "Over", "Asc", "Desc"],
];
export const JOIN_WORDS = ["As", "Join", "Left Join", "Right Join", "Full Join", "Cross Join", "On", "Using"];
export const CLAUSES = [
  ...["Where", "Group By", "Having", "Qualify", "Order By", "Limit", "Every"],
  ...["Union", "Union All", "Except", "Intersect"],
];
export const COLUMN_WORDS = ["NOT NULL", "PRIMARY KEY", "RENAMED FROM"];
export const SOURCE_WORDS = ["TIMESTAMP BY", "SLACK", "GENERATE", "ROWS AS", "RENAMED FROM"];
