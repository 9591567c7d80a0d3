// Whole queries that yield a relation: Select blocks, set operations, rankings and With.
import { expression, randomKind } from "./expressions.ts";
import { nested } from "./from.ts";
import { columnsOf, filteredRows, select, selectList, sortKey } from "./selects.ts";
import { both, joined, MAY_SHRINK, noted } from "./text.ts";

export const SET_OPERATIONS = ["Union All", "Union", "Except", "Except All", "Intersect", "Intersect All"];

export const randomKinds = (choose) => choose.several(1, 3, () => (choose.chance(15) ? "rounded" : randomKind(choose)));

function setOperation(job, kinds, outer) {
  const operator = job.choose.pick(SET_OPERATIONS);
  const operand = () =>
    job.room > 2 && job.choose.chance(20) ? both`(${relation(job, kinds, outer)})` : select(job, kinds, outer);
  const [left, right] = [operand(), operand()];
  const columns = columnsOf(kinds);
  const names = columns.map(({ name }) => name).join(", ");
  // SQLite has only Union All. Numbering the copies of a row turns the other bags into sets.
  const isNumbered = operator === "Except All" || operator === "Intersect All";
  const side = ({ sql }) => `Select *${isNumbered ? `, Row_Number() Over (Partition By ${names})` : ""} From (${sql})`;
  const sql = `Select ${names} From (${side(left)} ${isNumbered ? operator.slice(0, -4) : operator} ${side(right)})`;
  const text = noted(
    operator,
    both`${left} ${operator} ${right}`,
    ...(operator.startsWith("Except") ? [MAY_SHRINK] : []),
  );
  return { ...text, sql, columns, isSorted: operator !== "Union All" };
}

/** Rows that tie go by all their columns, which SQLite has to be told. */
function limited(job, kinds, outer) {
  const { choose } = job;
  const body = job.room > 1 && choose.chance(20) ? setOperation(job, kinds, outer) : select(job, kinds, outer);
  const keys = joined(choose.several(1, 2, () => sortKey(choose, choose.pick(body.columns).name)));
  const ties = body.columns.map(({ name }) => `${name} Nulls Last`).join(", ");
  const limit = `Limit ${choose.between(1, 3)}${choose.chance(20) ? " Offset 1" : ""}`;
  const text = noted("Limit", both`${body} Order By ${keys} ${limit}`, MAY_SHRINK);
  const sql = `Select * From (${body.sql}) Order By ${keys.sql}, ${ties} ${limit}`;
  return { ...text, sql, columns: body.columns, isSorted: true };
}

function ranked(job, kinds, outer) {
  const { choose } = job;
  const rows = filteredRows(job, outer);
  const scope = { ...rows.scope, subquery: null };
  const anyColumn = () => choose.pick(scope.columns);
  const items = kinds.map((kind) => expression(scope, kind));
  const ranking = choose.pick(["Row_Number", "Rank", "Dense_Rank"]);
  // Row_Number must not have to choose among rows that can be told apart.
  const order = [anyColumn(), ...(ranking === "Row_Number" ? items : [])].map((value) => sortKey(choose, value));
  const partition = choose.chance(65) ? both`Partition By ${joined(choose.several(1, 2, anyColumn))} ` : "";
  const inner = both`Select ${selectList(items)}, ${ranking}() Over (${partition}Order By ${joined(order)}) As place`;
  const shown = kinds.map((kind, index) => (kind === "whole" && choose.chance(40) ? "place" : `c${index}`));
  const bound = choose.pick(["<= 2", "= 1", "< 4", "= 2", "Between 2 And 3", "> 1", "<= 3 And c0 Is Not Null"]);
  const text = both`Select ${selectList(shown)} From (${inner} ${rows.text}) ${job.name("t")} Where place ${bound}`;
  return { ...noted(ranking, text, MAY_SHRINK), columns: columnsOf(kinds), isSorted: true };
}

function withClause(job, kinds, outer) {
  const [name, defined] = [job.name("w"), relation(job)];
  const outside = job.relations;
  job.relations = [...outside, ...Array(3).fill(nested("With", defined, name))];
  job.openWiths++;
  const body = select(job, kinds, outer);
  job.openWiths--;
  job.relations = outside;
  return { ...body, list: null, cql: `With ${name} As (${defined.cql}) ${body.cql}` };
}

/** It may name the `outer` columns, as a correlated subquery does. */
export function relation(job, kinds = randomKinds(job.choose), outer = []) {
  const hasRoom = job.room > 1;
  return job.choose.oneOf(
    [12, () => select(job, kinds, outer)],
    [4 * hasRoom, () => setOperation(job, kinds, outer)],
    [2, () => limited(job, kinds, outer)],
    [2, () => ranked(job, kinds, outer)],
    [hasRoom, () => withClause(job, kinds, outer)],
  );
}
