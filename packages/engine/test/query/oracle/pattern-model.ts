/*
 * Match_Recognize as the standard defines it: from each starting row, try the ways to match in order of preference, and
 * take the first. A match is a list of { name, row, before }, where `before` is the partition's previous row.
 */
const rowsOf = (match, name) => match.filter((step) => step.name === name).map(({ row }) => row);
const sumOf = (rows) => (rows.length === 0 ? null : rows.reduce((sum, { v }) => sum + v, 0));
const less = (left, right) => left != null && right != null && left < right;

/** Conditions on the match so far, whose last step is the row in question. */
const DEFINITIONS = [
  (name) => [`${name}.v > 1`, (match) => match.at(-1).row.v > 1],
  (name) => [`${name}.v <> 2`, (match) => match.at(-1).row.v !== 2],
  () => ["True", () => true],
  (name) => [`${name}.v < Prev(${name}.v)`, (match) => less(match.at(-1).row.v, match.at(-1).before?.v)],
  (name) => [`${name}.v > Prev(${name}.v)`, (match) => less(match.at(-1).before?.v, match.at(-1).row.v)],
  (name) => [`${name}.v > A.v`, (match) => less(rowsOf(match, "A").at(-1)?.v, match.at(-1).row.v)],
  (name) => [`${name}.v >= First(v)`, (match) => match.at(-1).row.v >= match[0].row.v],
  (name) => [`Sum(${name}.v) < 6`, (match) => sumOf(rowsOf(match, name)) < 6],
  () => ["Count(*) <= 3", (match) => match.length <= 3],
];

const MEASURES = [
  ["First(id)", (match) => match[0].row.id],
  ["Last(id)", (match) => match.at(-1).row.id],
  ["Classifier()", (match) => match.at(-1).name],
  ["Count(A.id)", (match) => rowsOf(match, "A").length],
  ["Sum(B.v)", (match) => sumOf(rowsOf(match, "B"))],
  ["First(C.id)", (match) => rowsOf(match, "C")[0]?.id ?? null],
  ["Last(B.id, 1)", (match) => rowsOf(match, "B").at(-2)?.id ?? null],
  ["Match_Number()", (_, number) => number],
];

const QUANTIFIERS = [
  ["+", 1, Infinity],
  ["*", 0, Infinity],
  ["?", 0, 1],
  ["{2}", 2, 2],
  ["{1,3}", 1, 3],
  ["{2,}", 2, Infinity],
];

/** A term is its text, and `ways`, which yields the longer matches that it can make of one, best first. */
function variable(name) {
  function* ways(match, search) {
    const step = search.stepAt(match.length);
    if (step && search.holds(name, [...match, { ...step, name }])) yield [...match, { ...step, name }];
  }
  return { cql: name, ways };
}

function sequence(first, second) {
  function* ways(match, search) {
    for (const longer of first.ways(match, search)) yield* second.ways(longer, search);
  }
  return { cql: `(${first.cql} ${second.cql})`, ways };
}

function alternation(first, second) {
  function* ways(match, search) {
    for (const term of [first, second]) yield* term.ways(match, search);
  }
  return { cql: `(${first.cql} | ${second.cql})`, ways };
}

function repeat(term, [sign, min, max], isReluctant) {
  function* ways(match, search, count = 0) {
    if (isReluctant && count >= min) yield match;
    if (count < max) for (const longer of term.ways(match, search)) yield* ways(longer, search, count + 1);
    if (!isReluctant && count >= min) yield match;
  }
  return { cql: `(${term.cql}${sign}${isReluctant ? "?" : ""})`, ways };
}

/** A term that takes at least one row. */
function randomTerm(choose, depth) {
  if (depth === 0) return variable(choose.pick(["A", "B", "C"]));
  const inner = () => randomTerm(choose, choose.between(0, depth - 1));
  const repeated = (quantifiers) => repeat(inner(), choose.pick(quantifiers), choose.chance(30));
  return choose.oneOf(
    [1, () => sequence(inner(), repeated(QUANTIFIERS))],
    [1, () => sequence(repeated(QUANTIFIERS), inner())],
    [1, () => alternation(inner(), inner())],
    [1, () => repeated(QUANTIFIERS.filter(([, min]) => min > 0))],
  );
}

/** Rows have k, id and v. No variable takes a row whose v is 0, so such a row settles every open match. */
export function randomPattern(choose) {
  let term;
  do term = sequence(randomTerm(choose, choose.between(0, 2)), randomTerm(choose, 2));
  while (!["A", "B", "C"].every((name) => term.cql.includes(name)));
  const defined = Object.fromEntries(["A", "B", "C"].map((name) => [name, choose.pick(DEFINITIONS)(name)]));
  const [isAllRows, overlaps] = [choose.chance(30), choose.chance(40)];
  const within = choose.chance(40) ? choose.between(2, 6) : null;
  const cql = `Match_Recognize (Partition By k
    Measures ${MEASURES.map(([text], index) => `${text} As m${index}`).join(", ")}
    ${isAllRows ? "All Rows" : "One Row"} Per Match After Match Skip ${overlaps ? "To Next Row" : "Past Last Row"}
    Pattern ${term.cql} ${within === null ? "" : `Within ${within}`}
    Define ${Object.entries(defined).map(([name, [text]]) => `${name} As v > 0 And ${text}`)})`;

  /** The result rows of one partition, each with the time of its match's last row. */
  function* resultsOf(rows) {
    for (let start = 0, number = 1; start < rows.length; start++) {
      const inTime = (row) => row && row.ts - rows[start].ts <= (within ?? Infinity);
      const search = {
        stepAt: (at) => inTime(rows[start + at]) && { row: rows[start + at], before: rows[start + at - 1] },
        holds: (name, match) => match.at(-1).row.v > 0 && defined[name][1](match),
      };
      const [match] = term.ways([], search);
      if (!match) continue;
      for (let length = isAllRows ? 1 : match.length; length <= match.length; length++) {
        const { k, id, v } = match[length - 1].row;
        const measures = MEASURES.map(([, measure]) => measure(match.slice(0, length), number));
        yield { lastTs: match.at(-1).row.ts, values: [k, ...measures, ...(isAllRows ? [id, v] : [])] };
      }
      number++;
      if (!overlaps) start += match.length - 1;
    }
  }
  return { cql, resultsOf };
}
