/*
 * Random expressions. A scope is { choose, columns, subquery }: typed pieces that may be named, and a maker of
 * subqueries or null. Each kind of number includes those before it:
 *
 *   whole     INT and BIGINT, whose division truncates
 *   fraction  DOUBLE and DECIMAL values that binary holds exactly, so that sums don't depend on their order
 *   rounded   quotients, which are compared and passed on but never added up
 */
import { VALUES } from "./sources.ts";
import { both, joined, noted } from "./text.ts";

const NUMBERS = ["whole", "fraction", "rounded"];
const KINDS = { int: "whole", bigint: "whole", double: "fraction", decimal: "fraction" };
const LITERALS = {
  whole: VALUES.int,
  fraction: VALUES.double,
  rounded: [1.5, 1],
  text: VALUES.text,
  bool: [true, false],
};

export const kindOf = (type) => KINDS[type] ?? type;
const fits = (type, kind) =>
  kindOf(type) === kind || (NUMBERS.includes(kindOf(type)) && NUMBERS.indexOf(kindOf(type)) < NUMBERS.indexOf(kind));
export const comparable = (left, right) => fits(left, kindOf(right)) || fits(right, kindOf(left));
export const randomKind = (choose) => choose.pick(["whole", "whole", "whole", "fraction", "fraction", "text", "bool"]);

function literal(choose, kind) {
  const value = choose.pick(LITERALS[kind]);
  return both`${kind === "text" ? `'${value.replaceAll("'", "''")}'` : value < 0 ? `(${value})` : value}`;
}

function leaf({ choose, columns }, kind) {
  const exact = columns.filter(({ type }) => kindOf(type) === kind);
  const candidates = [...exact, ...columns.filter(({ type }) => fits(type, kind))];
  return candidates.length === 0 || choose.chance(12) ? literal(choose, kind) : choose.pick(candidates);
}

/** The options for each kind. `of` makes an operand. */
const OPERATIONS = {
  whole: (choose, of) => [
    [3, () => both`(${of("whole")} ${choose.pick(["+", "-"])} ${of("whole")} * ${choose.between(1, 2)})`],
    [2, () => noted("division", both`(${of("whole")} ${choose.pick(["/", "%"])} NullIf(${of("whole")}, 0))`)],
    [1, () => ((by) => both`Case When ${by} <> 0 Then 7 / ${by} End`)(of("whole"))],
    [1, () => both`Abs(${of("whole")})`],
    [1, () => both`Length(${of("text")})`],
    [1, () => noted("cast", both`Cast(Floor(${of("fraction")}) As ${choose.pick(["INT", "BIGINT"])})`)],
  ],
  fraction: (choose, of) => [
    [3, () => both`(${of("fraction")} ${choose.pick(["+", "-", "*"])} ${of("fraction")})`],
    [1, () => both`(- ${of("fraction")})`],
    [1, () => noted("cast", both`Cast(${of("whole")} As ${choose.pick(["DOUBLE", "DECIMAL(14,2)"])})`)],
  ],
  rounded: (_, of) => [[2, () => both`(Cast(${of("fraction")} As DOUBLE) / NullIf(${of("whole")}, 0))`]],
  text: (choose, of) => [
    [2, () => both`(${of("text")} || ${of("text")})`],
    [1, () => both`${choose.pick(["Upper", "Lower"])}(${of("text")})`],
    [1, () => both`Substring(${of("text")}, ${choose.between(1, 2)}, ${choose.between(1, 2)})`],
    [1, () => both`Replace(${of("text")}, 'a', ${of("text")})`],
    [1, () => noted("cast", both`Cast(${of("whole")} As TEXT)`)],
  ],
  bool(choose, of) {
    const not = () => choose.pick(["", "Not "]);
    const kind = choose.pick(["whole", "whole", "fraction", "rounded", "text"]);
    const item = () => (choose.chance(10) ? "Null" : literal(choose, kind));
    const pattern = () => choose.pick(["a%", "_", "%b", "%", "_%x", "a!%"]);
    return [
      [10, () => both`(${of(kind)} ${choose.pick(["<=", ">=", "<>", "=", "<", ">"])} ${of(kind)})`],
      [3, () => both`(${not()}${of("bool")} ${choose.pick(["Or", "And"])} ${of("bool")})`],
      [1, () => both`(${of("bool")} Or ${of("bool")} And ${not()}${of("bool")})`],
      [2, () => noted("is null", both`(${of(randomKind(choose))} Is ${not()}Null)`)],
      [1, () => both`(${of(kind)} Is ${not()}Distinct From ${of(kind)})`],
      [1, () => both`(${of(kind)} ${not()}Between ${of(kind)} And ${of(kind)})`],
      [2, () => noted("in list", both`(${of(kind)} ${not()}In (${joined(choose.several(1, 3, item))}))`)],
      [2, () => noted("like", both`(${of("text")} ${not()}Like '${pattern()}' Escape '!')`)],
    ];
  },
};

export function expression(scope, kind, depth = scope.choose.pick([0, 0, 0, 1, 1, 2])) {
  const { choose, subquery } = scope;
  if (depth <= 0) return { ...leaf(scope, kind), type: kind };
  const of = (wanted) => expression(scope, wanted, wanted === "bool" ? depth - 1 : choose.between(0, depth - 1));
  const otherwise = () => (choose.chance(70) ? both` Else ${of(kind)}` : "");
  const piece = choose.oneOf(
    ...OPERATIONS[kind](choose, of),
    [1, () => noted("case", both`Case When ${predicate(scope, depth - 1)} Then ${of(kind)}${otherwise()} End`)],
    [
      1,
      () => noted("case", both`Case ${of("whole")} When 1 Then ${of(kind)} When 2 Then ${of(kind)}${otherwise()} End`),
    ],
    [1, () => both`Coalesce(${of(kind)}, ${of(kind)})`],
    [subquery ? (kind === "bool" ? 8 : 3) : 0, () => subquery(scope, kind) ?? of(kind)],
  );
  return { ...piece, type: kind };
}

export function predicate(scope, depth = scope.choose.pick([1, 1, 2])) {
  return depth > 0 ? expression(scope, "bool", depth) : both`(${leaf(scope, "whole")} > 1)`;
}
