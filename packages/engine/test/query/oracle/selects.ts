// One Select block, and the subqueries in its expressions. `kinds` are those that its columns must have.
import { aggregate } from "./aggregates.ts";
import { expression, predicate, randomKind } from "./expressions.ts";
import { fromClause, link } from "./from.ts";
import { both, joined, MAY_SHRINK, noted, SHRINKS } from "./text.ts";

export const columnsOf = (kinds) => kinds.map((type, index) => ({ name: `c${index}`, type }));
export const selectList = (items) => joined(items.map((item, index) => both`${item} As c${index}`));
const shrinksWith = ({ reads }) => (reads.length > 0 ? SHRINKS : MAY_SHRINK);

export function sortKey(choose, value) {
  return both`${value}${choose.pick(["", " Desc", " Asc"])} Nulls ${choose.pick(["Last", "First"])}`;
}

/** From and Where, which may name the `outer` query's columns. */
export function filteredRows(job, outer = []) {
  const { choose } = job;
  const from = fromClause(job);
  const scope = { choose, columns: from.columns, subquery: (...args) => subquery(job, ...args) };
  const conditions = [...from.conditions];
  if (outer.length > 0 && choose.chance(90)) conditions.push(link(choose, outer, from.columns));
  if (choose.chance(40)) {
    conditions.push(predicate(choose.chance(30) ? { ...scope, columns: [...from.columns, ...outer] } : scope));
  }
  if (job.room > 0 && choose.chance(15)) conditions.push(subquery(job, scope, "bool"));
  const where = conditions.length > 0 ? both` Where ${joined(conditions, " And ")}` : "";
  return { text: both`From ${from}${where}`, scope, isJoin: from.isJoin };
}

function subquery(job, scope, kind) {
  if (job.room <= 0) return null;
  const { choose } = job;
  const outer = choose.chance(60) ? scope.columns.filter(({ name }) => name) : [];
  const found = (feature, piece) => noted(`${outer.length > 0 ? "correlated " : ""}${feature}`, piece, MAY_SHRINK);
  const not = choose.pick(["", "Not "]);
  const inner = (kinds) => job.relation(kinds, outer);
  const exists = () => {
    const query = choose.chance(30) ? inner(["whole"]) : both`Select * ${filteredRows(job, outer).text}`;
    return found(`${not}Exists`, both`(${not}Exists (${query}))`);
  };
  const among = (type) => found(`${not}In`, both`(${expression(scope, type, 0)} ${not}In (${inner([type])}))`);
  // SQLite has no Any or All: these are the Or and the And of the comparisons, with unknown between false and true.
  const quantified = () => {
    const [value, query] = [expression(scope, "fraction", 0), inner(["fraction"])];
    const [sign, word] = [choose.pick(["<", ">=", "=", "<>"]), choose.pick(["Any", "All"])];
    const some = (truth) => `Exists (Select 1 From (${query.sql}) z Where (${value.sql} ${sign} z.c0) Is ${truth})`;
    const decisive = word === "Any";
    const sql = `Case When ${some(decisive)} Then ${decisive} When ${some("Null")} Then Null Else ${!decisive} End`;
    return found("Any or All", { ...both`(${value} ${sign} ${word} (${query}))`, sql });
  };
  const aggregated = () => {
    const rows = filteredRows(job, outer);
    return found("scalar subquery", both`(Select ${aggregate(rows.scope, kind)} ${rows.text})`);
  };
  const first = () => {
    const rows = filteredRows(job, outer);
    const value = expression({ ...rows.scope, subquery: null }, kind);
    return found("first row", both`(Select ${value} As v ${rows.text} Order By ${sortKey(choose, "v")} Limit 1)`);
  };
  const isTest = kind === "bool";
  return choose.oneOf(
    [4 * isTest, exists],
    [4 * isTest, () => among(randomKind(choose))],
    [2 * (isTest && scope.columns.every(({ name }) => name)), quantified],
    [isTest ? 1 : 3, aggregated],
    [1, first],
  );
}

function grouped(job, rows, kinds) {
  const { choose } = job;
  const { columns } = rows.scope;
  const keyOf = (column) => (choose.chance(15) ? { ...both`(${column} Is Null)`, type: "bool" } : column);
  const keys = choose.several(0, 2, () => keyOf(choose.pick(columns)));
  const scopeWith = (...aggregates) => ({ ...rows.scope, columns: [...keys, ...aggregates] });
  const items = kinds.map((kind, index) => {
    const value = aggregate(rows.scope, kind);
    const isForced = index === kinds.length - 1 && (keys.length === 0 || choose.chance(80));
    return isForced ? value : expression(scopeWith(value), kind);
  });
  const groupBy = keys.length > 0 ? noted("Group By", both` Group By ${joined(keys)}`) : "";
  const test = () => predicate(scopeWith(aggregate(rows.scope, "whole"), aggregate(rows.scope, "rounded")));
  const having = choose.chance(30) ? noted("Having", both` Having ${test()}`) : "";
  // Groups that show only their keys never leave.
  const trait = keys.length > 0 ? MAY_SHRINK : shrinksWith(rows.text);
  return { items, tail: noted("aggregate", both`${rows.text}${groupBy}${having}`, trait) };
}

/** Its `list` and `tail` are kept apart, for `Select Istream(list) tail`. */
export function select(job, kinds, outer = []) {
  const { choose } = job;
  const rows = filteredRows(job, outer);
  const isGrouped = choose.chance(kinds.includes("rounded") ? 80 : 30);
  const { items, tail } = isGrouped
    ? grouped(job, rows, kinds)
    : { items: kinds.map((kind) => expression(rows.scope, kind)), tail: rows.text };
  const distinct = choose.chance(15) ? noted("Distinct", both`Distinct `) : "";
  const list = both`${distinct}${selectList(items)}`;
  const isSorted = isGrouped || rows.isJoin || distinct !== "";
  return { ...both`Select ${list} ${tail}`, list, tail, columns: columnsOf(kinds), isSorted };
}
