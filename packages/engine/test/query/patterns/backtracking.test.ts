import { numberLiteral, resolveCall } from "@millrace/shared/cql";
import fc from "fast-check";
import { expect, test } from "vitest";
import { expectRestored } from "../kernels/reloading.ts";
import { backtrack, TooManySteps } from "./backtracking.ts";
import { runPattern } from "./run-pattern.ts";

const at = { from: 0, to: 0 };
const INT = { kind: "int", nullable: true };
const NAMES = ["A", "B", "C"];
const column = (index, type = INT) => ({ kind: "column", index, type, at });
const INPUT = { columns: ["k", "x"].map((name) => ({ name, type: INT })) };

const variable = fc.nat(2);
const subset = fc.option(fc.uniqueArray(variable, { minLength: 1, maxLength: 2 }), { freq: 4 });
const { term } = fc.letrec((tie) => ({
  term: fc.oneof(
    { maxDepth: 3, depthSize: "large" },
    fc.record({ kind: fc.constant("variable"), variable }),
    fc.record({
      kind: fc.constantFrom("sequence", "sequence", "alternation"),
      terms: fc.array(tie("term"), { minLength: 2, maxLength: 3 }),
    }),
    fc
      .tuple(tie("term"), fc.nat(2), fc.constantFrom(null, null, null, 0, 1, 2), fc.boolean())
      .map(([term, min, more, reluctant]) => ({ kind: "repeat", term, min, max: more && min + more, reluctant }))
      .map((repeat) => (repeat.max === 0 ? { ...repeat, max: repeat.min } : repeat)),
  ),
}));
const value = fc.oneof(
  fc.record({
    kind: fc.constant("row"),
    variables: subset,
    from: fc.constantFrom("first", "last"),
    skip: fc.constantFrom(0, 0, 1, 2),
    back: fc.constantFrom(0, 0, 1, 2),
    final: fc.boolean(),
  }),
  fc.record({
    kind: fc.constant("aggregate"),
    variables: subset,
    function: fc.constantFrom("count", "sum", "min", "max", "avg"),
    distinct: fc.boolean(),
    final: fc.boolean(),
  }),
);
const CURRENT = { kind: "row", variables: null, from: "last", skip: 0, back: 0 };
const definition = fc.option(
  fc.record({
    left: fc.oneof({ arbitrary: fc.constant(CURRENT), weight: 3 }, value),
    operator: fc.constantFrom("<=", ">=", "<>", "is distinct from"),
    right: fc.oneof({ arbitrary: fc.nat(3), weight: 2 }, value),
  }),
);
const cases = fc.record({
  term,
  absent: fc.option(variable, { freq: 2 }),
  definitions: fc.tuple(definition, definition, definition),
  measures: fc.array(fc.oneof(value, value, fc.record({ kind: fc.constantFrom("classifier", "matchNumber") })), {
    minLength: 3,
    maxLength: 5,
  }),
  allRows: fc.boolean(),
  afterMatch: fc.oneof(
    fc.record({ to: fc.constantFrom("pastLastRow", "pastLastRow", "nextRow") }),
    fc.record({ to: fc.constantFrom("pastLastRow", "nextRow") }),
    fc.record({ to: fc.constantFrom("first", "last"), variables: variable.map((one) => [one]) }),
  ),
  withinMs: fc.option(fc.nat(8), { freq: 2 }),
  rows: fc.array(
    fc.record({ gap: fc.nat(2), k: fc.constantFrom(1, 1, 1, null), x: fc.option(fc.nat(3), { freq: 12 }) }),
    {
      minLength: 6,
      maxLength: 24,
      size: "max",
    },
  ),
  cuts: fc.array(fc.integer({ min: 1, max: 6 }), { minLength: 1, maxLength: 4 }),
  lastGap: fc.nat(4),
});

function planOf({ term, definitions, measures, allRows, afterMatch, withinMs }) {
  const values = [];
  const read = (value) => {
    if (typeof value === "number") return numberLiteral(String(value), at);
    const kind = value.kind === "classifier" ? "text" : value.function === "avg" ? "float" : "int";
    const type = { kind, nullable: true };
    return column(values.push({ ...value, value: column(1), filter: null, type, at }) - 1, type);
  };
  const variables = definitions.map((each, index) => ({
    name: NAMES[index],
    definition: each && resolveCall(each.operator, [read(each.left), read(each.right)], at),
  }));
  const pattern = {
    partitionBy: [0],
    variables,
    term,
    values,
    measures: measures.map(read),
    allRows,
    afterMatch,
    withinMs,
  };
  const types = [INT, ...pattern.measures.map(({ type }) => type), ...(allRows ? [INT] : [])];
  return {
    kind: "pattern",
    input: INPUT,
    pattern,
    columns: types.map((type, index) => ({ name: `c${index}`, type })),
    at,
  };
}

function valueOf(value, match, rows, number) {
  if (typeof value === "number") return value;
  if (value.kind === "matchNumber") return number;
  if (value.kind === "classifier") return NAMES[match.at(-1)?.variable] ?? null;
  const picked = match.filter(({ variable }) => value.variables?.includes(variable) ?? true);
  if (value.kind === "row") {
    const { index } = picked.at(value.from === "first" ? value.skip : -1 - value.skip) ?? {};
    return rows[index - value.back]?.x ?? null;
  }
  const known = picked.map(({ row }) => row.x).filter((x) => x !== null);
  const xs = value.distinct ? [...new Set(known)] : known;
  if (value.function === "count") return xs.length;
  const sum = xs.reduce((total, x) => total + x, 0);
  return xs.length === 0
    ? null
    : { sum, avg: sum / xs.length, min: Math.min(...xs), max: Math.max(...xs) }[value.function];
}

function holds({ left, operator, right }, match, rows) {
  const [a, b] = [valueOf(left, match, rows), valueOf(right, match, rows)];
  if (operator === "is distinct from") return a !== b;
  return a !== null && b !== null && { "<=": a <= b, ">=": a >= b, "<>": a !== b }[operator];
}

function expectedOf(sample, rows, lastInstant) {
  const tests = sample.definitions.map((each) => (match, partition) => !each || holds(each, match, partition));
  const isNumbered = sample.measures.some(({ kind }) => kind === "matchNumber");
  const expected = { rows: [], badSkips: 0 };
  for (const k of [1, null]) {
    const partition = rows.filter((row) => row.k === k);
    backtrack({ ...sample, tests, isNumbered }, partition, lastInstant).forEach(
      ({ start, match, time, isBadSkip }, index) => {
        const measured = (running) =>
          sample.measures.map((each) => valueOf(each, each.final ? match : running, partition, index + 1));
        expected.badSkips += Number(isBadSkip);
        if (!sample.allRows) expected.rows.push([time, k, ...measured(match)]);
        else if (match.length === 0) expected.rows.push([time, k, ...measured(match), partition[start].x]);
        else
          match.forEach(({ row }, end) => expected.rows.push([time, k, ...measured(match.slice(0, end + 1)), row.x]));
      },
    );
  }
  return expected;
}

const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();

test("random patterns give a backtracking matcher's rows at the instants when they are certain, however the input is cut or the state restored", () => {
  const reached = { matches: 0, late: 0, absences: 0 };
  const property = fc.property(cases, (drawn) => {
    const hasAbsence = drawn.absent !== null && drawn.withinMs !== null;
    const absence = { kind: "absent", variable: drawn.absent };
    const sample = hasAbsence ? { ...drawn, term: { kind: "sequence", terms: [drawn.term, absence] } } : drawn;
    let time = 0;
    const rows = sample.rows.map(({ gap, k, x }) => ({ time: (time += gap), k, x }));
    const lastInstant = time + sample.lastGap;
    let expected;
    try {
      expected = expectedOf(sample, rows, lastInstant);
    } catch (error) {
      fc.pre(!(error instanceof TooManySteps));
      throw error;
    }
    const input = rows.map(({ time, k, x }) => [time, k, x]);
    const whole = runPattern(planOf(sample), input, { lastInstant });
    expect(sorted(whole.rows)).toEqual(sorted(expected.rows));
    expect(whole.failures.length).toBe(expected.badSkips);
    const reloadEvery = 1 + (rows.length % 3);
    const cut = runPattern(planOf(sample), input, { lastInstant, cuts: sample.cuts, maxRows: 2, reloadEvery });
    expect([cut.rows, cut.failures]).toEqual([whole.rows, whole.failures]);
    reached.matches += Number(whole.rows.length > 0);
    reached.absences += Number(hasAbsence && whole.rows.length > 0);
    reached.late += Number(whole.rows.some(([instant]) => !rows.some((row) => row.time === instant)));
  });
  const [seed, numRuns] = [process.env.MILLRACE_SEED ?? 5, process.env.MILLRACE_PROPERTY_RUNS ?? 700].map(Number);
  fc.assert(property, { seed, numRuns, unbiased: true });
  expect(Math.min(...Object.values(reached))).toBeGreaterThan(30);
  expectRestored("PatternKernel");
});
